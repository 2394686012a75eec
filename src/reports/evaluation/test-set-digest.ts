import { row } from "../../basics/rows.ts";
import { testPostsByName } from "../../evaluation/stored-findings.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { pickPosts } from "../../folksonomy/pick-posts.ts";
import { Fingerprint } from "../fingerprint.ts";

/** Equal for the same test posts with the same tags and times, in whatever order they stand. */
export function testSetDigest(testSet: TestSet): string {
  const { users, resources, tags } = new Folksonomy(testSet.training);
  const posts = pickPosts(testSet.tests, testPostsByName(testSet));
  for (let post = 0; post < posts.user.length; post++) {
    row(posts.tags, post).sort((left, right) => tags.compare(left, right));
  }
  return new Fingerprint()
    .ids(posts.user, users.data.texts)
    .ids(posts.resource, resources.data.texts)
    .ids(posts.tags.values, tags.data.texts)
    .numbers(posts.tags.offsets)
    .numbers(posts.time)
    .digest();
}
