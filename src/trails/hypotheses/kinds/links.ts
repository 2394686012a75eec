import { LINK_GRAPH } from "../../matrices.ts";
import { matrixBelief } from "../basic-beliefs.ts";
import type { HypothesisKind } from "../hypothesis-kind.ts";
import { ifNoCells } from "../obstacles.ts";

/** b(i, j) = the weight of i → j in the link graph */
export const links: HypothesisKind = {
  name: LINK_GRAPH,
  describe: () => ["Links", "Visitors follow any link on a page."],
  obstacle: (states) => ifNoCells(states, LINK_GRAPH),
  belief: (space) => matrixBelief(space, LINK_GRAPH),
};
