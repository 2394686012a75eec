import { didYouMean } from "../../basics/did-you-mean.ts";
import { subsetName, TRAIL_SUBSETS } from "../subsets.ts";
import type { TransitionFilter } from "../transition-filter.ts";
import type { Tokens } from "./tokens.ts";

const COMPARISONS = ["=", "==", "!=", "<", "<=", ">", ">="];

/**
 * condition = subset | ("step" | attribute) comparison value
 *
 * An attribute is the visitor's. One that is called "step" stands in quotes.
 */
export function parseCondition(tokens: Tokens): TransitionFilter {
  const start = tokens.position;
  const isStep = tokens.peek() === "step";
  const name = tokens.takeName() ?? tokens.unexpected('a condition, such as "step<=2"');
  const comparison = COMPARISONS.find((sign) => tokens.take(sign))?.replace("==", "=");
  if (!comparison) return subsetNamed(tokens, name, start);

  const isEquality = comparison.endsWith("=") && !/[<>]/.test(comparison);
  const word = isEquality && !isStep ? tokens.takeName() : undefined;
  if (word !== undefined)
    return isOrIsNot(comparison, { attribute: { name, values: [word] } }, name);
  const number =
    (tokens.take("-") ? -1 : 1) * (tokens.takeNumber() ?? tokens.unexpected("a number"));
  const between = (least?: number, most?: number): TransitionFilter =>
    isStep
      ? { step: { min: least, max: most } }
      : { attribute: { name, atLeast: least, atMost: most } };
  const equal = between(number, number);
  const atOrBeyond = isEquality
    ? between()
    : comparison.startsWith("<")
      ? between(undefined, number)
      : between(number);
  if (comparison === "=") return equal;
  return comparison === "<=" || comparison === ">=" ? atOrBeyond : { ...atOrBeyond, not: equal };
}

/** A visitor who does not have the attribute matches neither `=` nor `!=`. */
function isOrIsNot(comparison: string, equal: TransitionFilter, name: string): TransitionFilter {
  return comparison === "=" ? equal : { attribute: { name }, not: equal };
}

function subsetNamed(tokens: Tokens, name: string, start: number): TransitionFilter {
  const spelling = name.toLowerCase().replace("_", "-");
  const subset = TRAIL_SUBSETS.find((known) => subsetName(known) === spelling);
  if (subset) return { subset };
  const hint =
    didYouMean(spelling, TRAIL_SUBSETS.map(subsetName)) ||
    ' A condition is a subset such as "inside", or a comparison such as "step<=2" or "gender=female".';
  tokens.fail(`There is no subset "${name}".${hint}`, start);
}
