import { targetBelief } from "../basic-beliefs.ts";
import type { HypothesisKind } from "../hypothesis-kind.ts";
import { ifNoLinks } from "../obstacles.ts";

/** b(i, j) = the number of links to j and from j */
export const degree: HypothesisKind = {
  name: "degree",
  describe: () => ["Degree", "Visitors go to hubs, which have many links in and out."],
  obstacle: (states) => ifNoLinks(states, states.indegree) && ifNoLinks(states, states.outdegree),
  belief: ({ states }) =>
    targetBelief(states.indegree.map((links, state) => links + states.outdegree[state])),
};
