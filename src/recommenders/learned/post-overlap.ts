import { rowLength } from "../../basics/rows.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";

export function hasTag(folksonomy: Folksonomy, post: number, tag: number): boolean {
  const { offsets, values: tags } = folksonomy.posts.tags;
  for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
    if (tags[entry] === tag) return true;
  }
  return false;
}

/** The Jaccard coefficient of two posts' tags. */
export function postOverlap(folksonomy: Folksonomy, post: number, other: number): number {
  const { tags } = folksonomy.posts;
  let common = 0;
  for (let entry = tags.offsets[post]; entry < tags.offsets[post + 1]; entry++) {
    if (hasTag(folksonomy, other, tags.values[entry])) common++;
  }
  return common / (rowLength(tags, post) + rowLength(tags, other) - common);
}
