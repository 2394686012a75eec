import { ColumnBuilder } from "../basics/column-builder.ts";
import type { WeightedRows } from "../basics/rows.ts";
import { shared } from "../basics/shared-arrays.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { TagScores } from "./tag-scores.ts";
import { topTags } from "./top-tags.ts";

/** For each key, such as a word, a few tags with a weight each. */
export type TagRows = WeightedRows<Float32Array>;

/** Scores the tags for each key in turn, and keeps the best `width` of them. */
export function topTagRows(
  folksonomy: Folksonomy,
  keyCount: number,
  width: number,
  score: (key: number, scores: TagScores) => void,
): TagRows {
  const scores = new TagScores(folksonomy.tags.size);
  const best = new Int32Array(width);
  const offsets = shared(Int32Array, keyCount + 1);
  const [tags, weights] = [new ColumnBuilder(Int32Array), new ColumnBuilder(Float32Array)];
  for (let key = 0; key < keyCount; key++) {
    scores.clear();
    score(key, scores);
    const count = topTags(folksonomy, scores, best);
    for (let rank = 0; rank < count; rank++) {
      tags.push(best[rank]);
      weights.push(scores.values[best[rank]]);
    }
    offsets[key + 1] = tags.length;
  }
  return { offsets, values: tags.toShared(), weights: weights.toShared() };
}

/** Adds a key's row, times `factor`. A key that is newer than the rows has none. */
export function addTagRow(scores: TagScores, rows: TagRows, key: number, factor: number): void {
  const { offsets, values: tags, weights } = rows;
  if (key + 1 >= offsets.length) return;
  for (let entry = offsets[key]; entry < offsets[key + 1]; entry++) {
    scores.add(tags[entry], factor * weights[entry]);
  }
}

/** A tag's weight in a key's row, or 0 if it is not there. */
export function weightInRow(
  { offsets, values: tags, weights }: TagRows,
  key: number,
  tag: number,
): number {
  for (let entry = offsets[key]; entry < offsets[key + 1]; entry++) {
    if (tags[entry] === tag) return weights[entry];
  }
  return 0;
}
