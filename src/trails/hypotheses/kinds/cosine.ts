import { PageAttribute } from "../../page-attributes.ts";
import type { PageVectors } from "../../page-vectors.ts";
import type { StateIndex } from "../../state-space.ts";
import { textVectors } from "../../texts/text-vectors.ts";
import type { HypothesisKind } from "../hypothesis-kind.ts";
import { ifNoAttribute } from "../obstacles.ts";
import { similarityBelief } from "../similarity-belief.ts";
import { attributesLike } from "../state-attributes.ts";

/** b(i, j) = the cosine of their texts */
export const cosine: HypothesisKind = {
  name: "cosine",
  takes: "attribute",
  describe: (name) => [`Similar ${name}`, `Visitors go to pages whose ${name} has similar words.`],
  obstacle: ifNoAttribute,
  suggests: (states) => attributesLike(states, "texts"),
  indexes: ({ argument }) => [vectorsOf(argument)],
  belief: (space, { argument }) => similarityBelief(space.index(vectorsOf(argument))),
};

function vectorsOf(name: string): StateIndex<PageVectors> {
  return {
    name: `words of ${name}`,
    build: ({ states: { attributes, pages, pageOfState } }) =>
      textVectors(new PageAttribute(attributes, name), pages, pageOfState),
  };
}
