import type { TransitionFilter } from "../transition-filter.ts";

/** A hypothesis as written, with its names resolved. It is plain data, and so can be a cache key. */
export type Expression =
  | BasicExpression
  | { readonly kind: "matrix"; readonly name: string }
  | { readonly kind: "not"; readonly operand: Expression }
  | { readonly kind: "power"; readonly base: Expression; readonly exponent: number }
  | { readonly kind: "product"; readonly factors: readonly Expression[] }
  | { readonly kind: "mixture"; readonly terms: readonly Term[] };

/** One of the kinds in the registry. Its argument is empty if it takes none. */
export interface BasicExpression {
  readonly kind: "basic";
  readonly name: string;
  readonly argument: string;
}

/** The weights of a mixture's terms are above 0 and sum to 1. */
export interface Term {
  readonly weight: number;
  readonly expression: Expression;
}

/** `if(condition, a, b)`, which splits the transitions into groups (Becker et al. 2017). */
export interface Conditional {
  readonly kind: "if";
  readonly condition: TransitionFilter;
  /** The condition as it was written. */
  readonly text: string;
  readonly ifMet: Expression | Conditional;
  readonly otherwise: Expression | Conditional;
}

/** Each group's expression, from left to right. */
export function groupsOf(hypothesis: Expression | Conditional): Expression[] {
  if (hypothesis.kind !== "if") return [hypothesis];
  return [...groupsOf(hypothesis.ifMet), ...groupsOf(hypothesis.otherwise)];
}

export function conditionsOf(hypothesis: Expression | Conditional): TransitionFilter[] {
  if (hypothesis.kind !== "if") return [];
  const { condition, ifMet, otherwise } = hypothesis;
  return [condition, ...conditionsOf(ifMet), ...conditionsOf(otherwise)];
}

/** The expression and everything inside it. */
export function partsOf(expression: Expression): Expression[] {
  return [expression, ...operandsOf(expression).flatMap(partsOf)];
}

function operandsOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case "not":
      return [expression.operand];
    case "power":
      return [expression.base];
    case "product":
      return expression.factors;
    case "mixture":
      return expression.terms.map((term) => term.expression);
    default:
      return [];
  }
}
