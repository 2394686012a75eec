import { targetBelief } from "../basic-beliefs.ts";
import type { HypothesisKind } from "../hypothesis-kind.ts";
import { ifNoLinks } from "../obstacles.ts";

/** b(i, j) = the number of links to j */
export const indegree: HypothesisKind = {
  name: "indegree",
  describe: () => ["In-degree", "Visitors go to pages that many others link to."],
  obstacle: (states) => ifNoLinks(states, states.indegree),
  belief: ({ states }) => targetBelief(states.indegree),
};
