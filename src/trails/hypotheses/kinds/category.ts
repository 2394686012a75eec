import { isAboutResource, isAboutTag, NONE, USER } from "../../pages.ts";
import { sameClassBelief } from "../basic-beliefs.ts";
import type { HypothesisKind } from "../hypothesis-kind.ts";

/** b(i, j) = 1 if both are user pages, both tag pages or both resource pages */
export const category: HypothesisKind = {
  name: "category",
  describe: () => [
    "Category consistent",
    "Visitors keep to one category of page: users, tags or resources.",
  ],
  obstacle({ types }) {
    const categories = new Set(types.map(categoryOf));
    if (categories.size > 1) return false;
    return categories.has(NONE)
      ? "needs pages that list posts, but these states have only a name."
      : "tells no states apart: all are of one category.";
  },
  belief: ({ states }) => sameClassBelief(Int32Array.from(states.pages.type, categoryOf)),
};

/** A named page has no category. */
function categoryOf(type: number): number {
  return type === USER ? 0 : isAboutTag(type) ? 1 : isAboutResource(type) ? 2 : NONE;
}
