import { folkSimilarities } from "../../folk-graph.ts";
import { NONE } from "../../pages.ts";
import { FOLK_GRAPH, TAG_VECTORS, type StateIndex } from "../../state-space.ts";
import { cellFinderOf } from "../basic-beliefs.ts";
import type { HypothesisKind } from "../hypothesis-kind.ts";
import { ifNoPosts } from "../obstacles.ts";
import { similarityBelief } from "../similarity-belief.ts";

/** `folk*tfidf` needs the cosine along every edge of the folk graph, so those are computed ahead. */
const FOLK_SIMILARITIES: StateIndex<Float64Array> = {
  name: "folk similarities",
  needs: [FOLK_GRAPH, TAG_VECTORS],
  build: (space) => folkSimilarities(space.index(FOLK_GRAPH), space.vectors),
};

/** b(i, j) = the cosine of their tag clouds */
export const tfidf: HypothesisKind = {
  name: "tfidf",
  describe: () => ["Semantic navigation", "Visitors go to pages with similar tags."],
  obstacle: ifNoPosts,
  indexes: (use) =>
    use.isMultipliedBy("folk") ? [FOLK_GRAPH, TAG_VECTORS, FOLK_SIMILARITIES] : [TAG_VECTORS],
  belief(space, use) {
    const cosines = similarityBelief(space.vectors);
    if (!use.isMultipliedBy("folk")) return cosines;
    const [edges, known] = [cellFinderOf(space.index(FOLK_GRAPH)), space.index(FOLK_SIMILARITIES)];
    return {
      ...cosines,
      at(source, target) {
        const edge = edges.find(source, target);
        return edge === NONE ? cosines.at(source, target) : known[edge];
      },
    };
  },
};
