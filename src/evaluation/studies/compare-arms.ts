import { Random } from "../../basics/random.ts";
import { bootstrapSums, holm, percentileInterval, type Interval } from "../../basics/resampling.ts";
import { BOOTSTRAP_SAMPLES, DEFAULT_INFERENCE } from "../significance.ts";

export interface ArmEstimate {
  /** The mean over the arm's users, or null if it has none. */
  readonly mean: number | null;
  readonly interval: Interval | null;
  /** Null for the first arm, which is the control. */
  readonly versusControl: ArmDifference | null;
}

export interface ArmDifference {
  readonly difference: number;
  readonly interval: Interval;
  readonly pValue: number;
  readonly adjustedPValue: number;
  readonly isSignificant: boolean;
}

/** With fewer users a bootstrap interval is much too narrow, so none is given. */
export const MIN_USERS = 20;
const PERMUTATIONS = 9_999;

/**
 * Compares arms by one value for each user. A user's lists are not independent of each other, and it
 * is users who were assigned at random, so users are what is averaged, resampled and permuted.
 */
export function compareArms(usersByArm: readonly Float64Array[]): ArmEstimate[] {
  const { confidence, seed } = DEFAULT_INFERENCE;
  const resampled = usersByArm.map((values, arm) =>
    values.length < MIN_USERS
      ? undefined
      : bootstrapSums([values], BOOTSTRAP_SAMPLES, seed + arm)[0].map((sum) => sum / values.length),
  );
  const [control, controlMeans] = [usersByArm[0], resampled[0]];
  const pValues = usersByArm.map((values, arm) =>
    arm > 0 && controlMeans && resampled[arm] ? permutationTest(values, control, seed) : 1,
  );
  const adjusted = [1, ...holm(pValues.slice(1))];

  return usersByArm.map((values, arm) => {
    const means = resampled[arm];
    const mean = values.length > 0 ? meanOf(values) : null;
    const interval = means ? percentileInterval(means, confidence) : null;
    if (arm === 0 || !means || !controlMeans) return { mean, interval, versusControl: null };
    const differences = means.map((resampledMean, sample) => resampledMean - controlMeans[sample]);
    const versusControl = {
      difference: meanOf(values) - meanOf(control),
      interval: percentileInterval(differences, confidence),
      pValue: pValues[arm],
      adjustedPValue: adjusted[arm],
      isSignificant: adjusted[arm] <= 1 - confidence,
    };
    return { mean, interval, versusControl };
  });
}

/** The share of random divisions of the same users whose means differ at least as much. */
function permutationTest(first: Float64Array, second: Float64Array, seed: number): number {
  const smaller = first.length <= second.length ? first : second;
  const all = Float64Array.from([...first, ...second]);
  const expected = smaller.length * meanOf(all);
  // The allowance keeps a tie from being lost to rounding.
  const observed = Math.abs(smaller.length * meanOf(smaller) - expected) - 1e-8;
  const random = new Random(seed, 1);
  let asLarge = 0;
  for (let round = 0; round < PERMUTATIONS; round++) {
    let sum = 0;
    for (let drawn = 0; drawn < smaller.length; drawn++) {
      const other = drawn + random.below(all.length - drawn);
      const value = all[other];
      all[other] = all[drawn];
      sum += all[drawn] = value;
    }
    if (Math.abs(sum - expected) >= observed) asLarge++;
  }
  return (asLarge + 1) / (PERMUTATIONS + 1);
}

function meanOf(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
