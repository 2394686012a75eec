// A comparison finds the trails, predicts their links from each hypothesis, and weighs the
// predictions against the counts of one subset.
import { didYouMean } from "../../basics/did-you-mean.ts";
import { FolkscopeError } from "../../basics/errors.ts";
import { refuse } from "../../basics/refuse.ts";
import { requireTransitions, type EvidenceCurve } from "../../trails/compare-hypotheses.ts";
import { checkConcentrations, defaultConcentrations } from "../../trails/concentrations.ts";
import { groupsOf } from "../../trails/hypotheses/expression.ts";
import { lostCells } from "../../trails/hypotheses/lost-cells.ts";
import { parseHypothesis } from "../../trails/hypotheses/parse-hypothesis.ts";
import { defaultHypotheses, requireSupport } from "../../trails/hypotheses/requirements.ts";
import type { TransitionFilter } from "../../trails/transition-filter.ts";
import { predictionOf } from "./predictions.ts";
import { curvesTask, type PredictedSubset } from "./subset-tasks.ts";
import type { TrailData } from "./trail-data.ts";

export const MAX_HYPOTHESES = 50;

export type Optional<T> = { readonly [Name in keyof T]?: T[Name] | null };

/** Hypotheses on one subset of transitions. */
export interface Comparison {
  readonly data: TrailData;
  readonly filter: TransitionFilter;
  readonly hypotheses: readonly string[];
  readonly concentrations: readonly number[];
}

export async function curvesOf(comparison: Comparison): Promise<EvidenceCurve[]> {
  const { data, filter, hypotheses, concentrations } = comparison;
  return data.cached(
    curvesTask,
    async () => ({ ...(await predictedSubset(comparison)), concentrations }),
    JSON.stringify([filter, data.settings, hypotheses, concentrations]),
  );
}

export async function predictedSubset({
  data,
  filter,
  hypotheses,
}: Omit<Comparison, "concentrations">): Promise<PredictedSubset> {
  const [subset, ...predictions] = await Promise.all([
    data.subset(filter),
    ...hypotheses.map((hypothesis) => predictionOf(data, hypothesis)),
  ]);
  return { ...subset, predictions };
}

/** The position of one of the compared hypotheses, however it is spaced. */
export function positionOf({ hypotheses }: Comparison, hypothesis: string): number {
  const unspaced = (text: string): string => text.replace(/\s/g, "");
  const position = hypotheses.findIndex((text) => unspaced(text) === unspaced(hypothesis));
  if (position >= 0) return position;
  const hint = didYouMean(hypothesis, hypotheses) || ` They are: ${hypotheses.join(", ")}.`;
  refuse(`${JSON.stringify(hypothesis)} is not among the compared hypotheses.${hint}`);
}

type Choices = Pick<Comparison, "hypotheses" | "concentrations">;

/** Fills in the defaults, and refuses bad choices. `omissions` say what is left out, and why. */
export async function checkChoices(
  data: TrailData,
  given: Optional<Choices>,
): Promise<Choices & { omissions: string[] }> {
  const { states } = data.trails;
  requireTransitions(data.trails);
  const concentrations = checkConcentrations(
    given.concentrations ?? defaultConcentrations(states.pages.type.length),
  );
  const { hypotheses, omissions } = given.hypotheses
    ? { hypotheses: checkHypotheses(data, given.hypotheses), omissions: [] }
    : await informativeDefaults(data);
  return {
    hypotheses,
    concentrations,
    omissions: [...omissions, ...lostCells(states, hypotheses)],
  };
}

function checkHypotheses(data: TrailData, hypotheses: readonly string[]): readonly string[] {
  const { length } = hypotheses;
  if (length === 0 || length > MAX_HYPOTHESES) {
    const message = `Give 1 to ${MAX_HYPOTHESES} hypotheses, not ${length}.`;
    throw new FolkscopeError(length === 0 ? "BAD_USER_INPUT" : "LIMIT_EXCEEDED", message);
  }
  for (const text of hypotheses) {
    for (const expression of groupsOf(parseHypothesis(text, data.matrixNames))) {
      requireSupport(data.trails.states, expression);
    }
  }
  return hypotheses;
}

/**
 * The default hypotheses, without those that are 0 everywhere. Only computing them shows which
 * those are.
 */
async function informativeDefaults(
  data: TrailData,
): Promise<{ hypotheses: string[]; omissions: string[] }> {
  const { hypotheses, obstacles } = defaultHypotheses(data.trails.states);
  const attempts = await Promise.all(
    hypotheses.map((text) => ifDataAllows(predictionOf(data, text))),
  );
  return {
    hypotheses: attempts.flatMap(({ result }) => result?.hypothesis ?? []),
    omissions: [...obstacles, ...attempts.flatMap(({ reason }) => reason ?? [])],
  };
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
