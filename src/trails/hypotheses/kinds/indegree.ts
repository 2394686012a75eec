import { targetBelief } from "../basic-beliefs.ts";
import type { HypothesisKind } from "../hypothesis-kind.ts";
import { lacksLinks } from "../lacks.ts";

/** b(i, j) = the number of links to j */
export const indegree: HypothesisKind = {
  name: "indegree",
  describe: () => ["In-degree", "Visitors go to pages that many others link to."],
  lacks: (states) => lacksLinks(states, states.indegree),
  belief: ({ states }) => targetBelief(states.indegree),
};
