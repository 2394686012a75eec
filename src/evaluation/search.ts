import { didYouMean } from "../basics/did-you-mean.ts";
import { FolkscopeError } from "../basics/errors.ts";
import { refuseUnless } from "../basics/refuse.ts";
import type { Algorithm } from "../recommenders/algorithm.ts";
import {
  resolveSettings,
  type GivenSettings,
  type SettingValues,
} from "../recommenders/settings.ts";
import type { Measure } from "./hits.ts";

const MAX_TRIALS = 256;

export interface GridAxis {
  readonly setting: string;
  readonly values: readonly number[];
}

/** Settings to try in every combination, and what to judge them by on the validation split. */
export interface Search extends Measure {
  readonly grid: readonly GridAxis[];
}

export interface Trial {
  readonly settings: SettingValues;
  readonly score: number;
}

/** The algorithm's full settings for each combination of the axes that it has and `given` leaves open. */
export function candidatesOf(
  algorithm: Algorithm,
  given: GivenSettings,
  grid: readonly GridAxis[],
): SettingValues[] {
  const axes = grid.filter(({ setting }) => isOpen(algorithm, given, setting));
  const count = axes.reduce((product, { values }) => product * values.length, 1);
  if (count > MAX_TRIALS) {
    throw new FolkscopeError(
      "LIMIT_EXCEEDED",
      `The search has ${count} combinations for ${algorithm.name}; the limit is ${MAX_TRIALS}.`,
    );
  }
  let candidates = [given];
  for (const { setting, values } of axes) {
    candidates = candidates.flatMap((others) =>
      values.map((value) => ({ ...others, [setting]: value })),
    );
  }
  return candidates.map((candidate) => resolveSettings(algorithm, candidate));
}

/** The settings of the grid that the algorithm has and `given` leaves open. */
export function searchedSettings(
  algorithm: Algorithm,
  given: GivenSettings,
  grid: readonly GridAxis[],
): string[] {
  return grid.map(({ setting }) => setting).filter((name) => isOpen(algorithm, given, name));
}

/** The highest score; of equal ones, the first. */
export function bestTrial(trials: readonly Trial[]): Trial {
  return trials.reduce((best, trial) => (trial.score > best.score ? trial : best));
}

/** Refuses an axis that would have no effect, and the seed, which is luck rather than a setting. */
export function checkGrid(
  grid: readonly GridAxis[],
  recommenders: readonly { readonly algorithm: Algorithm; readonly given: GivenSettings }[],
): void {
  const names = [
    ...new Set(recommenders.flatMap(({ algorithm }) => Object.keys(algorithm.settings))),
  ];
  for (const [index, { setting, values }] of grid.entries()) {
    refuseUnless(
      setting !== "seed",
      "A seed is not searched. Use `seeds` to repeat each recommender with several.",
    );
    refuseUnless(values.length > 0, `The search gives no values for "${setting}".`);
    refuseUnless(
      grid.findIndex((axis) => axis.setting === setting) === index,
      `The search names "${setting}" twice.`,
    );
    refuseUnless(
      recommenders.some(({ algorithm, given }) => isOpen(algorithm, given, setting)),
      names.includes(setting)
        ? `Every recommender that has "${setting}" is given a value for it, so none can be searched.`
        : `No recommender here has a setting "${setting}".${didYouMean(setting, names)}`,
    );
  }
}

function isOpen(algorithm: Algorithm, given: GivenSettings, setting: string): boolean {
  return Object.hasOwn(algorithm.settings, setting) && given[setting] == null;
}
