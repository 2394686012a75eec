import { selectBest } from "../basics/select-best.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import type { TagScores } from "./tag-scores.ts";

/**
 * Fills `best` with the tags that score above `floor`, best first, and returns how many it found.
 * Ties go to the tag with more posts, then to the first name. Tags without posts never rank.
 */
export function topTags(
  { tags, tagCounts }: Folksonomy,
  scores: TagScores,
  best: Int32Array,
  floor: number = 0,
): number {
  return selectBest(
    {
      ids: scores.tags,
      size: scores.size,
      values: scores.values,
      floor,
      compareTied: (tag, other) => tagCounts[other] - tagCounts[tag] || tags.compare(tag, other),
      isAllowed: (tag) => tagCounts[tag] > 0,
    },
    best,
  );
}
