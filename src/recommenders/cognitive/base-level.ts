import { reusable } from "../../basics/reusable.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { defineAlgorithm, type Algorithm, type Scorer } from "../algorithm.ts";
import { withImitation } from "../counting/most-popular.ts";
import { historyReader, ownPostsWithTag, sumByTag, type UserHistory } from "../user-history.ts";
import { partOfPosts } from "../score-part.ts";
import { decay } from "../settings.ts";
import { retention } from "./forgetting.ts";

/** Base-level learning (Kowald et al. 2014): tags used often and lately come to mind first. */
export const BLL: Algorithm = defineAlgorithm({
  name: "BLL",
  settings: { decay },
  needsTimes: true,
  scorer: (folksonomy, settings) => baseLevels(folksonomy, settings.decay),
});

export const BLL_C: Algorithm = withImitation("BLL_C", BLL);

/** share(Σ over u's posts with t of (age + 1)^(−d)). */
export function baseLevels(folksonomy: Folksonomy, decay: number, latest?: number): Scorer {
  const readHistory = historyReader(folksonomy, latest);
  const [byPosition, byIndex] = [reusable(Float64Array), reusable(Float64Array)];
  let history: UserHistory;
  let weights: Float64Array;
  let total = 0;
  return {
    score(request, scores) {
      const { times, tags } = (history = readHistory(request));
      weights = byPosition(times.length);
      for (let position = 0; position < times.length; position++) {
        weights[position] = retention(request.time - times[position], decay);
      }
      total = scores.addShares(tags, sumByTag(history, weights, byIndex(tags.length)));
    },
    explain: (_request, tag) =>
      partOfPosts("RECENCY", ownPostsWithTag(history, tag, weights), total),
  };
}
