import { targetBelief } from "../basic-beliefs.ts";
import type { HypothesisKind } from "../hypothesis-kind.ts";
import { ifNoAttribute } from "../obstacles.ts";
import { attributesLike, numbersOfStates } from "../state-attributes.ts";

/** b(i, j) = j's value of the attribute, or 0 if it has none */
export const target: HypothesisKind = {
  name: "target",
  takes: "attribute",
  describe: (name) => [`High ${name}`, `Visitors go to pages in proportion to their ${name}.`],
  obstacle: ifNoAttribute,
  suggests: (states) => attributesLike(states, "numbers"),
  indexes: ({ argument }) => [numbersOfStates(argument, 0, Infinity)],
  belief(space, { argument }) {
    const values = space.index(numbersOfStates(argument, 0, Infinity));
    return targetBelief(values.map((value) => value || 0));
  },
};
