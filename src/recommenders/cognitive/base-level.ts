import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { defineAlgorithm, type Algorithm, type Scorer } from "../algorithm.ts";
import { withImitation } from "../counting/most-popular.ts";
import { historyOf } from "../history.ts";
import { postShares } from "../post-shares.ts";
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
  return postShares(
    folksonomy,
    "RECENCY",
    (request) => historyOf(folksonomy, request, latest),
    (post, { time }) => retention(time - folksonomy.posts.time[post], decay),
  );
}
