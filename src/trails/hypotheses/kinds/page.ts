import type { HypothesisKind } from "../hypothesis-kind.ts";

/** b(i, j) = 1 if i = j */
export const page: HypothesisKind = {
  name: "page",
  describe: () => [
    "Page consistent",
    "Visitors stay on the same page, as when they page through a list.",
  ],
  belief: () => ({
    kind: "basic",
    shape: { name: "sparse" },
    at: (source, target) => (source === target ? 1 : 0),
    targets: (source) => Int32Array.of(source),
    reach: () => 1,
    ceiling: () => 1,
  }),
};
