import { targetBelief } from "../basic-beliefs.ts";
import type { HypothesisKind } from "../hypothesis-kind.ts";
import { lacksLinks } from "../lacks.ts";

/** b(i, j) = the number of links from j */
export const outdegree: HypothesisKind = {
  name: "outdegree",
  describe: () => ["Out-degree", "Visitors go to pages that have many links."],
  lacks: (states) => lacksLinks(states, states.outdegree),
  belief: ({ states }) => targetBelief(states.outdegree),
};
