import { RESOURCE_USER, USER, USER_TAG } from "../../pages.ts";
import { sameClassBelief } from "../basic-beliefs.ts";
import type { HypothesisKind } from "../hypothesis-kind.ts";

/** b(i, j) = 1 if both have an owner, and it is the same */
export const user: HypothesisKind = {
  name: "user",
  describe: () => ["User consistent", "Visitors stay among the pages of one user."],
  obstacle: ({ types }) =>
    ![USER, USER_TAG, RESOURCE_USER].some((type) => types.includes(type)) &&
    "needs users' pages, and no state is one.",
  belief: ({ states }) => sameClassBelief(states.pages.owner),
};
