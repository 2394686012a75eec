/** A hypothesis as written, with its names resolved. It is plain data, and so can be a cache key. */
export type Expression =
  | { readonly kind: "basic"; readonly name: BasicName }
  | { readonly kind: "matrix"; readonly name: string }
  | { readonly kind: "not"; readonly operand: Expression }
  | { readonly kind: "product"; readonly factors: readonly Expression[] }
  | { readonly kind: "mixture"; readonly terms: readonly Term[] };

/** The weights of a mixture's terms are above 0 and sum to 1. */
export interface Term {
  readonly weight: number;
  readonly expression: Expression;
}

export const BASIC_NAMES = [
  "uniform",
  "page",
  "category",
  "user",
  "folk",
  "tfidf",
  "links",
  "indegree",
] as const;

export type BasicName = (typeof BASIC_NAMES)[number];

/** The nine hypotheses of FolkTrails, section 4. */
export const PAPER_HYPOTHESES: readonly string[] = [
  "uniform",
  "page",
  "category",
  "user",
  "folk",
  "tfidf",
  "folk*tfidf",
  "user*tfidf",
  "folk*user",
];

/** The expression and everything inside it. */
export function partsOf(expression: Expression): Expression[] {
  return [expression, ...operandsOf(expression).flatMap(partsOf)];
}

export function mentions(expression: Expression, name: BasicName): boolean {
  return partsOf(expression).some((part) => part.kind === "basic" && part.name === name);
}

/** Whether similarities are needed along all of the folksonomy's links, as in `folk*tfidf`. */
export function weighsFolkBySimilarity(expression: Expression): boolean {
  return partsOf(expression).some(
    (part) => part.kind === "product" && mentions(part, "folk") && mentions(part, "tfidf"),
  );
}

function operandsOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case "not":
      return [expression.operand];
    case "product":
      return expression.factors;
    case "mixture":
      return expression.terms.map((term) => term.expression);
    default:
      return [];
  }
}
