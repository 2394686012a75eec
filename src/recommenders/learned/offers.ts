import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { Candidates, Column } from "./candidates.ts";
import { hasTag } from "./post-overlap.ts";
import type { Precedent } from "./precedents.ts";

/** By candidate: what the user did in the past when others had given a resource that tag. */
export interface Offers {
  readonly made: Column;
  /** The same, each weighted by the share of the others who had given it. */
  readonly strength: Column;
  readonly taken: Column;
  /** Weighted by 1 / (1 + posts ago). */
  readonly takenLately: Column;
  readonly declinedLately: Column;
}

export function offersOf(
  folksonomy: Folksonomy,
  candidates: Candidates,
  precedents: readonly Precedent[],
): Offers {
  const [made, strength, taken, takenLately, declinedLately] = [1, 2, 3, 4, 5].map(() =>
    candidates.column(0),
  );
  precedents.forEach(({ post, offered, shares }, postsAgo) => {
    for (let index = 0; index < offered.length; index++) {
      const candidate = candidates.indexOf(offered[index]);
      if (candidate < 0) continue;
      made[candidate]++;
      strength[candidate] += shares[index];
      if (hasTag(folksonomy, post, offered[index])) {
        taken[candidate]++;
        takenLately[candidate] += 1 / (1 + postsAgo);
      } else {
        declinedLately[candidate] += shares[index] / (1 + postsAgo);
      }
    }
  });
  return { made, strength, taken, takenLately, declinedLately };
}
