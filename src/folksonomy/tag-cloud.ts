import type { Folksonomy } from "./folksonomy.ts";

export interface TagCount {
  readonly tag: number;
  readonly count: number;
}

/** The tags of some posts, in no set order, without those used less than `minTagUses` in all. */
export function countTags(
  folksonomy: Folksonomy,
  posts: Int32Array,
  minTagUses: number = 1,
): TagCount[] {
  const { offsets, values: tags } = folksonomy.posts.tags;
  const counts = new Int32Array(folksonomy.tags.size);
  const found: number[] = [];
  for (const post of posts) {
    for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
      if (counts[tags[entry]]++ === 0) found.push(tags[entry]);
    }
  }
  return found
    .filter((tag) => folksonomy.tagCounts[tag] >= minTagUses)
    .map((tag) => ({ tag, count: counts[tag] }));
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
