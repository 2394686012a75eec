import type { StateIndex, StateSpace } from "../state-space.ts";
import type { States } from "../states.ts";
import type { BasicBelief } from "./belief.ts";
import { partsOf, type BasicExpression, type Expression } from "./expression.ts";

/** A name that expressions can use, such as `folk` or `same(…)`. Each has one line in the registry. */
export interface HypothesisKind {
  readonly name: string;
  /** What stands in its parentheses, if it has any: a page attribute's name, or a number above 0. */
  readonly takes?: "attribute" | "number";
  /** For readers: its name in the literature, and what it says of visitors, in one line. */
  describe(argument: string): Description;
  /** Why these states cannot support it, as the rest of a sentence that starts with its name. */
  obstacle?(states: States, argument: string): string | false;
  /** The arguments that are worth trying on these states. */
  readonly suggests?: (states: States) => readonly string[];
  /** What `belief` asks of `space.index`. Naming it here lets other hypotheses share it. */
  indexes?(use: KindUse): readonly StateIndex[];
  belief(space: StateSpace, use: KindUse): BasicBelief;
}

export type Description = readonly [title: string, explanation: string];

/** How an expression uses a kind. */
export interface KindUse {
  readonly argument: string;
  isMultipliedBy(other: string): boolean;
}

export function useOf({ name, argument }: BasicExpression, whole: Expression): KindUse {
  const mentions = (expression: Expression, wanted: string): boolean =>
    partsOf(expression).some((part) => part.kind === "basic" && part.name === wanted);
  const products = partsOf(whole).filter((part) => part.kind === "product" && mentions(part, name));
  return { argument, isMultipliedBy: (other) => products.some((part) => mentions(part, other)) };
}
