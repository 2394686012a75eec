import { forEachBatchOfValues } from "../basics/pick.ts";
import { derived } from "./derived.ts";
import type { Folksonomy } from "./folksonomy.ts";

export interface TagCount {
  readonly tag: number;
  readonly count: number;
}

const zerosByTag = derived(({ tags }: Folksonomy) => new Int32Array(tags.size));

/** The tags of some posts, in no set order, without those used less than `minTagUses` in all. */
export function countTags(
  folksonomy: Folksonomy,
  posts: Int32Array,
  minTagUses: number = 1,
): TagCount[] {
  const counts = zerosByTag(folksonomy);
  const found: number[] = [];
  forEachBatchOfValues(folksonomy.posts.tags, posts, (tags) => {
    for (let use = 0; use < tags.length; use++)
      if (counts[tags[use]]++ === 0) found.push(tags[use]);
  });
  const counted = found
    .filter((tag) => folksonomy.tagCounts[tag] >= minTagUses)
    .map((tag) => ({ tag, count: counts[tag] }));
  for (const tag of found) counts[tag] = 0;
  return counted;
}

/** The same, most frequent first and then by name. */
export function tagCloud(
  folksonomy: Folksonomy,
  posts: Int32Array,
  minTagUses: number = 1,
): TagCount[] {
  return countTags(folksonomy, posts, minTagUses).sort(
    (left, right) => right.count - left.count || folksonomy.tags.compare(left.tag, right.tag),
  );
}
