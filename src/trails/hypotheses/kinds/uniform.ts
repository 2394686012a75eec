import { constantBelief } from "../basic-beliefs.ts";
import type { HypothesisKind } from "../hypothesis-kind.ts";

/** b(i, j) = 1 */
export const uniform: HypothesisKind = {
  name: "uniform",
  describe: () => ["Uniform", "Visitors go to any page at random. This is the baseline."],
  belief: constantBelief,
};
