import type { Rows } from "../../basics/rows.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { TagScores } from "../tag-scores.ts";

/** A rare tag says more about what two things have in common: it weighs 1 / √n(t) in a product. */
function weightOf({ tagCounts }: Folksonomy, tag: number): number {
  return 1 / Math.sqrt(tagCounts[tag]);
}

function norm(folksonomy: Folksonomy, { tags, values, size }: TagScores): number {
  let squares = 0;
  for (let index = 0; index < size; index++) {
    squares += values[tags[index]] ** 2 * weightOf(folksonomy, tags[index]);
  }
  return Math.sqrt(squares);
}

/** Scales the scores to length 1, as the second argument of a cosine must be. */
export function toUnit(folksonomy: Folksonomy, scores: TagScores): void {
  if (scores.size > 0) scores.scale(1 / norm(folksonomy, scores));
}

export function cosine(folksonomy: Folksonomy, scores: TagScores, unit: TagScores): number {
  const { tags, values, size } = scores;
  let product = 0;
  for (let index = 0; index < size; index++) {
    const tag = tags[index];
    if (unit.has(tag)) product += values[tag] * unit.values[tag] * weightOf(folksonomy, tag);
  }
  return product && product / norm(folksonomy, scores);
}

/** The cosine with the tags of one post. */
export function cosineOfPost(folksonomy: Folksonomy, post: number, unit: TagScores): number {
  const { offsets, values: tags } = folksonomy.posts.tags;
  let [product, squares] = [0, 0];
  for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
    const weight = weightOf(folksonomy, tags[entry]);
    product += unit.values[tags[entry]] * weight;
    squares += weight;
  }
  return product / Math.sqrt(squares);
}

/** The Jaccard coefficient of two rows, such as the tags of two posts. */
export function overlap({ offsets, values }: Rows, left: number, right: number): number {
  let common = 0;
  for (let entry = offsets[left]; entry < offsets[left + 1]; entry++) {
    for (let other = offsets[right]; other < offsets[right + 1]; other++) {
      if (values[entry] === values[other]) common++;
    }
  }
  const both = offsets[left + 1] - offsets[left] + offsets[right + 1] - offsets[right];
  return common / (both - common);
}
