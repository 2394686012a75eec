import { FolkscopeError } from "../../basics/errors.ts";
import { requireTransitions } from "../../trails/compare-hypotheses.ts";
import { checkConcentrations, defaultConcentrations } from "../../trails/concentrations.ts";
import { parseHypothesis } from "../../trails/hypotheses/parse-hypothesis.ts";
import { lostCells } from "../../trails/hypotheses/lost-cells.ts";
import { defaultHypotheses, requireSupport } from "../../trails/hypotheses/requirements.ts";
import type { Study } from "./study.ts";

export const MAX_HYPOTHESES = 50;

export type Optional<T> = { readonly [Name in keyof T]?: T[Name] | null };

export interface Question {
  readonly hypotheses: readonly string[];
  readonly concentrations: readonly number[];
}

/** Fills in the defaults, and refuses a bad question. `omissions` say what is left out, and why. */
export async function checkQuestion(
  study: Study,
  given: Optional<Question>,
): Promise<Question & { omissions: string[] }> {
  const { states } = study.trails;
  requireTransitions(study.trails);
  const concentrations = checkConcentrations(
    given.concentrations ?? defaultConcentrations(states.pages.type.length),
  );
  const { hypotheses } = given;
  if (!hypotheses) {
    const { hypotheses: defaults, omissions } = await informativeDefaults(study);
    const all = [...omissions, ...lostCells(states, defaults)];
    return { hypotheses: defaults, concentrations, omissions: all };
  }
  if (hypotheses.length === 0 || hypotheses.length > MAX_HYPOTHESES) {
    const message = `Give 1 to ${MAX_HYPOTHESES} hypotheses, not ${hypotheses.length}.`;
    throw new FolkscopeError(
      hypotheses.length === 0 ? "BAD_USER_INPUT" : "LIMIT_EXCEEDED",
      message,
    );
  }
  for (const text of hypotheses)
    requireSupport(states, parseHypothesis(text, [...states.matrices.keys()]));
  return { hypotheses, concentrations, omissions: lostCells(states, hypotheses) };
}

/** The result, or else the reason why the data cannot give one. */
export async function ifDataAllows<T>(work: Promise<T>): Promise<{ result?: T; reason?: string }> {
  try {
    return { result: await work };
  } catch (error) {
    if (error instanceof FolkscopeError && error.code === "INSUFFICIENT_DATA")
      return { reason: error.message };
    throw error;
  }
}

/** That a hypothesis is 0 everywhere shows only once it is computed. */
async function informativeDefaults(
  study: Study,
): Promise<{ hypotheses: string[]; omissions: string[] }> {
  const { hypotheses, obstacles } = defaultHypotheses(study.trails.states);
  const attempts = await Promise.all(hypotheses.map((text) => ifDataAllows(study.predict(text))));
  return {
    hypotheses: attempts.flatMap(({ result }) => result?.hypothesis ?? []),
    omissions: [...obstacles, ...attempts.flatMap(({ reason }) => reason ?? [])],
  };
}
