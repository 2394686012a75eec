import { targetBelief } from "../basic-beliefs.ts";
import type { HypothesisKind } from "../hypothesis-kind.ts";
import { lacksLinks } from "../lacks.ts";

/** b(i, j) = the number of links to j and from j */
export const degree: HypothesisKind = {
  name: "degree",
  describe: () => ["Degree", "Visitors go to hubs, which have many links in and out."],
  lacks: (states) => lacksLinks(states, states.indegree) && lacksLinks(states, states.outdegree),
  belief: ({ states }) =>
    targetBelief(states.indegree.map((links, state) => links + states.outdegree[state])),
};
