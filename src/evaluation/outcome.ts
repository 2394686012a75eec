import type { SettingValues } from "../recommenders/settings.ts";
import type { Costs, Findings, ScoredResult } from "./findings.ts";
import type { Plan } from "./plan.ts";
import type { Rankings } from "./rankings.ts";
import type { Trial } from "./search.ts";
import type { TestSet } from "./test-set.ts";

/** A finished evaluation: its findings, with the posts and the lists that they came from. */
export interface Outcome extends Findings {
  readonly plan: Plan;
  readonly testSet: TestSet;
  /** The plan's recommenders in their order, and then the predictions from outside. */
  readonly results: readonly (RecommenderResult | ExternalResult)[];
}

export interface Result extends ScoredResult {
  readonly rankings: Rankings;
}

export interface RecommenderResult extends Result {
  readonly algorithm: string;
  readonly settings: SettingValues;
  readonly costs: Costs;
  readonly trials: readonly Trial[];
}

export interface ExternalResult extends Result {
  readonly missingLists: number;
  readonly unusedLists: number;
}
