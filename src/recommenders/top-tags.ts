import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import type { TagScores } from "./tag-scores.ts";

/**
 * Fills `best` with the tags that score above `floor`, best first, and returns how many it found.
 * Tags without posts never rank.
 */
export function topTags(
  folksonomy: Folksonomy,
  scores: TagScores,
  best: Int32Array,
  floor: number = 0,
): number {
  const { values, tags, size } = scores;
  const last = best.length - 1;
  let count = 0;
  let threshold = last < 0 ? Infinity : floor;
  for (let index = 0; index < size; index++) {
    const tag = tags[index];
    if (!(values[tag] > threshold) || folksonomy.tagCounts[tag] === 0) continue;
    if (count > last && !ranksBefore(folksonomy, values, tag, best[last])) continue;
    let rank = count > last ? last : count++;
    for (; rank > 0 && ranksBefore(folksonomy, values, tag, best[rank - 1]); rank--) {
      best[rank] = best[rank - 1];
    }
    best[rank] = tag;
    if (count > last) threshold = Math.max(floor, belowAnyTie(values[best[last]]));
  }
  return count;
}

/** Ties go to the tag with more posts, then to the first name in code point order. */
function ranksBefore(
  folksonomy: Folksonomy,
  values: Float64Array,
  tag: number,
  other: number,
): boolean {
  const order =
    compareScores(values[other], values[tag]) ||
    folksonomy.tagCounts[other] - folksonomy.tagCounts[tag] ||
    folksonomy.tags.compare(tag, other);
  return order < 0;
}

/** Scores equal to 12 significant digits tie, so that the order of a sum cannot decide a rank. */
export function compareScores(left: number, right: number): number {
  if (left === right || left < belowAnyTie(right) || right < belowAnyTie(left)) return left - right;
  return Number(left.toPrecision(12)) - Number(right.toPrecision(12));
}

function belowAnyTie(score: number): number {
  return score - 2e-11 * Math.abs(score) - Number.MIN_VALUE;
}
