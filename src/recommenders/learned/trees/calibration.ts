import type { Example } from "./examples.ts";
import { scoreItems, type Forest } from "./forest.ts";

/** Only the first items of a list are ever shown, so only theirs need to be right. */
const ITEMS_SHOWN = 10;
/** Pulls the slope towards 1 and the intercept towards 0, which keeps both finite. */
const PRIOR_WEIGHT = 1;
const NEWTON_STEPS = 25;

/** The log-odds that an item is relevant are `slope` × its score + `intercept` (Platt 1999). */
export interface Calibration {
  readonly slope: number;
  readonly intercept: number;
}

export function probabilityOf({ slope, intercept }: Calibration, score: number): number {
  return 1 / (1 + Math.exp(-slope * score - intercept));
}

/** A logistic regression of the answers on the forest's scores. */
export function calibrate(forest: Forest, examples: readonly Example[]): Calibration {
  const items = examples.flatMap((example) =>
    Array.from(scoreItems(forest, example), (score, item) => ({
      score,
      label: example.isRelevant[item],
    }))
      .sort((left, right) => right.score - left.score)
      .slice(0, ITEMS_SHOWN),
  );
  // Newton's steps can overshoot from a steep start, but not from a flat one.
  let [slope, intercept] = [0, 0];
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let [slopePull, interceptPull] = [PRIOR_WEIGHT * (1 - slope), -PRIOR_WEIGHT * intercept];
    let [slopeCurvature, interceptCurvature, jointCurvature] = [PRIOR_WEIGHT, PRIOR_WEIGHT, 0];
    for (const { score, label } of items) {
      const probability = probabilityOf({ slope, intercept }, score);
      const curvature = probability * (1 - probability);
      slopePull += (label - probability) * score;
      interceptPull += label - probability;
      slopeCurvature += curvature * score * score;
      interceptCurvature += curvature;
      jointCurvature += curvature * score;
    }
    const determinant = slopeCurvature * interceptCurvature - jointCurvature ** 2;
    slope += (interceptCurvature * slopePull - jointCurvature * interceptPull) / determinant;
    intercept += (slopeCurvature * interceptPull - jointCurvature * slopePull) / determinant;
  }
  return { slope, intercept };
}
