import { FolkscopeError, type ErrorCode } from "../../basics/errors.ts";
import { MAX_HYPOTHESES } from "../../compute/trails/comparison.ts";
import { predictionOf } from "../../compute/trails/predictions.ts";
import type { TrailData } from "../../compute/trails/trail-data.ts";
import { requireTransitions } from "../../trails/compare-hypotheses.ts";
import { groupsOf } from "../../trails/hypotheses/expression.ts";
import { parseHypothesis } from "../../trails/hypotheses/parse-hypothesis.ts";
import { PAPER_HYPOTHESES } from "../../trails/hypotheses/registry.ts";
import { defaultHypotheses, obstacleTo } from "../../trails/hypotheses/requirements.ts";
import {
  describeHypothesis,
  type SuggestedHypothesis,
} from "../../trails/hypotheses/suggest-hypotheses.ts";
import { requireAtMost } from "../limits/limits.ts";

/** The errors that one hypothesis can cause. Any other concerns the whole request. */
const OBSTACLES: readonly ErrorCode[] = [
  "BAD_USER_INPUT",
  "INSUFFICIENT_DATA",
  "NOT_FOUND",
  "LIMIT_EXCEEDED",
];

/**
 * Computes each hypothesis, since only that shows whether it is 0 everywhere. A comparison reuses
 * the work.
 */
export function checkHypotheses(
  data: TrailData,
  given: readonly string[] | null | undefined,
): Promise<SuggestedHypothesis[]> {
  requireTransitions(data.trails);
  requireAtMost("The number of hypotheses", given?.length ?? 0, MAX_HYPOTHESES);
  const texts = given ?? [...PAPER_HYPOTHESES, ...defaultHypotheses(data.trails.states).hypotheses];
  return Promise.all([...new Set(texts)].map((text) => checkHypothesis(data, text)));
}

async function checkHypothesis(data: TrailData, text: string): Promise<SuggestedHypothesis> {
  let described = describeHypothesis(text);
  try {
    const parsed = parseHypothesis(text, data.matrixNames);
    described = describeHypothesis(text, parsed);
    const obstacles = groupsOf(parsed).map((one) => obstacleTo(data.trails.states, one));
    const obstacle = obstacles.find(Boolean);
    if (!obstacle) await predictionOf(data, text);
    return { ...described, obstacle };
  } catch (error) {
    if (!(error instanceof FolkscopeError && OBSTACLES.includes(error.code))) throw error;
    return { ...described, obstacle: error.message };
  }
}
