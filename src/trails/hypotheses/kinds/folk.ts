import { FOLK_GRAPH } from "../../state-space.ts";
import { sparseBelief } from "../basic-beliefs.ts";
import type { HypothesisKind } from "../hypothesis-kind.ts";
import { ifNoPosts } from "../obstacles.ts";

/** b(i, j) = 1 if they list a post in common */
export const folk: HypothesisKind = {
  name: "folk",
  describe: () => ["Folksonomy consistent", "Visitors follow the links of the posts on a page."],
  obstacle: ifNoPosts,
  indexes: () => [FOLK_GRAPH],
  belief: (space) => sparseBelief(space.index(FOLK_GRAPH)),
};
