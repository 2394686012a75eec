import type { SettingValues } from "../recommenders/settings.ts";
import type { Plan } from "./plan.ts";
import { requireOneOf } from "./protocol.ts";
import type { Rankings } from "./rankings.ts";
import type { Trial } from "./search.ts";
import type { TestSet } from "./test-set.ts";

/** A finished experiment, as plain data from which every table and figure is made. */
export interface Outcome {
  readonly dataset: string;
  readonly isSimulated: boolean;
  readonly plan: Plan;
  readonly testSet: TestSet;
  /** In the order of the plan. */
  readonly results: readonly RecommenderResult[];
  readonly external: readonly ExternalResult[];
}

export interface Result {
  readonly label: string;
  readonly rankings: Rankings;
}

export interface RecommenderResult extends Result {
  readonly algorithm: string;
  readonly settings: SettingValues;
  readonly costs: Costs;
  /** What the algorithm says about its models, such as that it fell back to a simpler one. */
  readonly notice?: string;
  /** Empty if no setting of this recommender was searched. */
  readonly trials: readonly Trial[];
}

export interface ExternalResult extends Result {
  readonly missingLists: number;
  readonly unusedLists: number;
}

/** A model that recommenders share counts in full for each of them. The search does not count. */
export interface Costs {
  readonly trainingSeconds: number;
  readonly predictionSeconds: number;
  /** The size of the trained models. */
  readonly modelBytes: number;
  /** The most that one thread's memory was seen to grow by, in training or prediction. */
  readonly workingBytes: number;
}

export function allResults({ results, external }: Outcome): Result[] {
  return [...results, ...external];
}

/** The position in `allResults` of a label. */
export function positionOf(outcome: Outcome, label: string): number {
  const labels = allResults(outcome).map((result) => result.label);
  requireOneOf("result labelled", label, labels);
  return labels.indexOf(label);
}
