import { memoized } from "../basics/memoized.ts";
import { forEachBatchOfValues } from "../basics/pick.ts";
import type { Folksonomy } from "./folksonomy.ts";

export interface TagCount {
  readonly tag: number;
  readonly count: number;
}

const zerosByTag = memoized(({ tags }: Folksonomy) => new Int32Array(tags.size));

export type OnTagCount = (tag: number, count: number) => void;

/** Visits each tag of some posts with its count among them. `visit` must not count tags itself. */
export function forEachTagCount(
  folksonomy: Folksonomy,
  posts: Int32Array,
  visit: OnTagCount,
): void {
  const counts = zerosByTag(folksonomy);
  const found: number[] = [];
  forEachBatchOfValues(folksonomy.posts.tags, posts, (tags) => {
    for (let use = 0; use < tags.length; use++)
      if (counts[tags[use]]++ === 0) found.push(tags[use]);
  });
  for (const tag of found) {
    visit(tag, counts[tag]);
    counts[tag] = 0;
  }
}

/** The tags of some posts, in no set order, without those used less than `minTagUses` in all. */
export function countTags(
  folksonomy: Folksonomy,
  posts: Int32Array,
  minTagUses: number = 1,
): TagCount[] {
  const counted: TagCount[] = [];
  forEachTagCount(folksonomy, posts, (tag, count) => {
    if (folksonomy.tagCounts[tag] >= minTagUses) counted.push({ tag, count });
  });
  return counted;
}

/** The tag cloud of some posts, most frequent first and then by name. */
export function tagCloud(
  folksonomy: Folksonomy,
  posts: Int32Array,
  minTagUses: number = 1,
): TagCount[] {
  return countTags(folksonomy, posts, minTagUses).sort(
    (left, right) => right.count - left.count || folksonomy.tags.compare(left.tag, right.tag),
  );
}
