import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { Candidates, Column } from "./candidates.ts";
import { hasTag } from "./post-overlap.ts";
import type { PastResource } from "./past-resources.ts";

/** By candidate: what the user did in the past when others had given a resource that tag. */
export interface UserUptake {
  /** How many of the user's past resources had the tag from others. */
  readonly chances: Column;
  /** The same, each weighted by the share of the others who had given it. */
  readonly weightedChances: Column;
  /** How often the user gave it too. */
  readonly taken: Column;
  /** Weighted by 1 / (1 + posts ago). */
  readonly takenLately: Column;
  readonly declinedLately: Column;
}

export function userUptakeOf(
  folksonomy: Folksonomy,
  candidates: Candidates,
  pastResources: readonly PastResource[],
): UserUptake {
  const [chances, weightedChances, taken, takenLately, declinedLately] = [1, 2, 3, 4, 5].map(() =>
    candidates.column(0),
  );
  pastResources.forEach(({ post, othersTags, shares }, postsAgo) => {
    for (let index = 0; index < othersTags.length; index++) {
      const candidate = candidates.indexOf(othersTags[index]);
      if (candidate < 0) continue;
      chances[candidate]++;
      weightedChances[candidate] += shares[index];
      if (hasTag(folksonomy, post, othersTags[index])) {
        taken[candidate]++;
        takenLately[candidate] += 1 / (1 + postsAgo);
      } else {
        declinedLately[candidate] += shares[index] / (1 + postsAgo);
      }
    }
  });
  return { chances, weightedChances, taken, takenLately, declinedLately };
}
