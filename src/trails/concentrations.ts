import { FolkscopeError } from "../basics/errors.ts";
import { refuse } from "../basics/refuse.ts";

const MAX_CONCENTRATION = 1e15;
const MAX_CONCENTRATIONS = 100;

/** What the API tells readers about the concentration K. */
export const CONCENTRATION = {
  title: "Concentration K",
  explanation:
    "How strongly a hypothesis is believed: as if K transitions from each page had already followed it. At 0, all hypotheses are equal.",
};

/** 0, then the powers of ten up to the first that reaches 100 · m. */
export function defaultConcentrations(stateCount: number): number[] {
  const concentrations = [0, 1];
  for (let k = 1; k < 100 * stateCount;) concentrations.push((k *= 10));
  return concentrations;
}

export function checkConcentrations(concentrations: readonly number[]): readonly number[] {
  const { length } = concentrations;
  if (length === 0 || length > MAX_CONCENTRATIONS) {
    const message = `Give 1 to ${MAX_CONCENTRATIONS} concentrations, not ${length}.`;
    throw new FolkscopeError(length === 0 ? "BAD_USER_INPUT" : "LIMIT_EXCEEDED", message);
  }
  const bad = concentrations.find((k) => !(k >= 0 && k <= MAX_CONCENTRATION));
  if (bad === undefined) return concentrations;
  const message = `A concentration must be from 0 to ${MAX_CONCENTRATION.toExponential()}, not ${bad}.`;
  refuse(message);
}
