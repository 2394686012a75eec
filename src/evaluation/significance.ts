// Intervals and tests cover two kinds of luck: which users were tested, and which seeds were drawn.
// One user's test posts are not independent of each other, so users are what is resampled.
import { partsOf, valueOfMeans } from "../basics/metrics/metric.ts";
import { Random } from "../basics/random.ts";
import { metricNamed } from "../basics/ranking-metrics.ts";
import { refuseUnless, requireOneOf } from "../basics/refuse.ts";
import {
  bootstrapSums,
  holm,
  percentileInterval,
  subsetSums,
  type Interval,
} from "../basics/resampling.ts";
import { mean, scoresOf, type Measure } from "./hits.ts";
import { deviation, measuredBySeed, type Method } from "./methods.ts";

export interface Inference {
  /** Intervals have this level, and tests the level 1 − `confidence`. */
  readonly confidence: number;
  /** Seeds the resampling. */
  readonly seed: number;
}

export const DEFAULT_INFERENCE: Inference = { confidence: 0.95, seed: 1 };
export const BOOTSTRAP_SAMPLES = 2_000;
const MIN_PERMUTATIONS = 9_999;
/** With fewer, Student's t has such long tails that no difference with two seeds could be significant. */
const MIN_DEGREES_OF_FREEDOM = 4;
/** The random streams below this one are used for resampling users. */
const LUCK_STREAM = 2;

export interface Comparison {
  /** The methods' labels. */
  readonly first: string;
  readonly second: string;
  /** The first's mean minus the second's. */
  readonly difference: number;
  readonly pValue: number;
  readonly adjustedPValue: number;
  readonly isSignificant: boolean;
}

export function requireConfidence(confidence: number): void {
  const isLevel = confidence >= 0.5 && confidence <= 0.999;
  refuseUnless(isLevel, `confidence must lie from 0.5 to 0.999, but is ${confidence}.`);
}

/** A percentile bootstrap interval for each method's mean. `users` holds each test post's user. */
export function confidenceIntervals(
  users: Int32Array,
  methods: readonly Method[],
  measure: Measure,
  { confidence, seed }: Inference = DEFAULT_INFERENCE,
): Interval[] {
  const metric = metricNamed(measure.metric);
  const ones = new Float64Array(users.length).fill(1);
  const columns = methods.flatMap((method) => partsByUser(users, method, measure));
  const [posts, ...sums] = bootstrapSums(
    [sumByUser(users, ones), ...columns],
    BOOTSTRAP_SAMPLES,
    seed,
  );
  return inGroups(sums, methods.length).map((parts, index) => {
    const luck = luckOfSeeds(
      measuredBySeed(methods[index], measure),
      BOOTSTRAP_SAMPLES,
      new Random(seed, LUCK_STREAM),
    );
    const means = posts.map((count, sample) => {
      const value = valueOfMeans(
        metric,
        parts.map((sum) => sum[sample] / count),
      );
      return Math.min(1, Math.max(0, value + luck[sample]));
    });
    return percentileInterval(means, confidence);
  });
}

/**
 * Two-sided paired randomisation tests, of each against `baseline` or else of all pairs, with Holm's
 * correction. If two methods are equally good, swapping their scores for any users changes nothing;
 * p is the share of such swaps that, with the luck of the seeds, differ as much as the real scores.
 */
export function compareMethods(
  users: Int32Array,
  methods: readonly Method[],
  measure: Measure,
  { confidence, seed }: Inference = DEFAULT_INFERENCE,
  baseline?: string | null,
): Comparison[] {
  const pairs = pairsOf(methods, baseline);
  if (pairs.length === 0) return [];
  // Enough that the smallest possible p-value is still significant after the correction.
  const count = Math.max(MIN_PERMUTATIONS, Math.ceil((2.5 * pairs.length) / (1 - confidence)));
  const metric = metricNamed(measure.metric);
  const columns = methods.flatMap((method) => partsByUser(users, method, measure));
  const totals = inGroups(
    columns.map((column) => column.reduce((sum, value) => sum + value)),
    methods.length,
  );
  const swapped = inGroups(subsetSums(columns, count, seed), methods.length);
  const bySeed = methods.map((method) => measuredBySeed(method, measure));
  const luck = bySeed.map((values, index) =>
    luckOfSeeds(values, count, new Random(seed, LUCK_STREAM + index)),
  );
  const valueOf = (sums: number[]): number =>
    valueOfMeans(
      metric,
      sums.map((sum) => sum / users.length),
    );
  // One method's value in each swap. This runs millions of times, so the loop allocates nothing.
  const afterSwaps = (own: number, other: number): Float64Array => {
    const [total, given, taken] = [totals[own], swapped[own], swapped[other]];
    const [means, values] = [[...total], new Float64Array(count)];
    for (let swap = 0; swap < count; swap++) {
      for (let part = 0; part < total.length; part++)
        means[part] = (total[part] - given[part][swap] + taken[part][swap]) / users.length;
      values[swap] = luck[own][swap] + valueOfMeans(metric, means);
    }
    return values;
  };

  const tests = pairs.map(([first, second]) => {
    const [ofFirst, ofSecond] = [afterSwaps(first, second), afterSwaps(second, first)];
    // The allowance keeps a tie from being lost to rounding.
    const observed =
      Math.abs(valueOf(totals[first]) - valueOf(totals[second])) - 1e-8 / users.length;
    let asLarge = 0;
    for (let swap = 0; swap < count; swap++)
      if (Math.abs(ofFirst[swap] - ofSecond[swap]) >= observed) asLarge++;
    return {
      first: methods[first].label,
      second: methods[second].label,
      difference: mean(bySeed[first]) - mean(bySeed[second]),
      pValue: (asLarge + 1) / (count + 1),
    };
  });
  return holm(tests.map(({ pValue }) => pValue)).map((adjustedPValue, index) => ({
    ...tests[index],
    adjustedPValue,
    isSignificant: adjustedPValue <= 1 - confidence,
  }));
}

function pairsOf(methods: readonly Method[], baseline?: string | null): [number, number][] {
  const all = [...methods.keys()];
  if (baseline == null) {
    return all.flatMap((first) =>
      all.slice(first + 1).map((second): [number, number] => [first, second]),
    );
  }
  const labels = methods.map(({ label }) => label);
  requireOneOf("result labelled", baseline, labels);
  const second = labels.indexOf(baseline);
  return all.filter((first) => first !== second).map((first) => [first, second]);
}

/**
 * `count` draws of how far a mean over n seeds may lie from the mean over all seeds: its standard
 * error times Student's t. One seed gives zeros.
 */
function luckOfSeeds(values: readonly number[], count: number, random: Random): Float64Array {
  const error = (deviation(values) ?? 0) / Math.sqrt(values.length);
  const freedom = Math.max(values.length - 1, MIN_DEGREES_OF_FREEDOM);
  const luck = new Float64Array(count);
  if (error === 0) return luck;
  return luck.map(() => {
    let squares = 0;
    for (let term = 0; term < freedom; term++) squares += random.normal() ** 2;
    return (error * random.normal()) / Math.sqrt(squares / freedom);
  });
}

/** For each part of the metric, each user's summed scores, averaged over the seeds. */
function partsByUser(
  users: Int32Array,
  { repeats }: Method,
  { metric, k }: Measure,
): Float64Array[] {
  return partsOf(metricNamed(metric)).map((part) => {
    const sums = new Float64Array(users.length);
    for (const { hits } of repeats)
      scoresOf(hits, part, k).forEach((score, test) => (sums[test] += score));
    return sumByUser(users, sums).map((sum) => sum / repeats.length);
  });
}

function sumByUser(users: Int32Array, byPost: Float64Array): Float64Array {
  const sums = new Map<number, number>();
  users.forEach((user, test) => sums.set(user, (sums.get(user) ?? 0) + byPost[test]));
  return Float64Array.from(sums.values());
}

function inGroups<Item>(items: readonly Item[], groups: number): Item[][] {
  const size = items.length / groups;
  return Array.from({ length: groups }, (_, group) =>
    items.slice(group * size, (group + 1) * size),
  );
}
