import { targetBelief } from "../basic-beliefs.ts";
import type { HypothesisKind } from "../hypothesis-kind.ts";
import { ifNoLinks } from "../obstacles.ts";

/** b(i, j) = the number of links from j */
export const outdegree: HypothesisKind = {
  name: "outdegree",
  describe: () => ["Out-degree", "Visitors go to pages that have many links."],
  obstacle: (states) => ifNoLinks(states, states.outdegree),
  belief: ({ states }) => targetBelief(states.outdegree),
};
