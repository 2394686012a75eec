import { f1 } from "../basics/metrics/f1.ts";
import { type MetricName } from "../basics/ranking-metrics.ts";
import { metricsByPost } from "./accuracy.ts";
import type { Rankings } from "./rankings.ts";
import {
  bootstrapSums,
  holm,
  percentileInterval,
  subsetSums,
  type Interval,
} from "./resampling.ts";
import type { TestSet } from "./test-set.ts";

export interface Measure {
  readonly metric: MetricName;
  readonly k: number;
}

export interface Inference {
  /** Intervals have this level, and tests the level 1 − `confidence`. */
  readonly confidence: number;
  readonly seed: number;
}

export const DEFAULT_INFERENCE: Inference = { confidence: 0.95, seed: 1 };
export const BOOTSTRAP_SAMPLES = 2_000;
const MIN_PERMUTATIONS = 9_999;

export interface Comparison {
  /** Positions in the list of rankings. */
  readonly first: number;
  readonly second: number;
  /** The first's mean minus the second's. */
  readonly difference: number;
  readonly pValue: number;
  readonly adjustedPValue: number;
  readonly isSignificant: boolean;
}

/** Percentile bootstrap intervals for the mean of each of the rankings. */
export function confidenceIntervals(
  testSet: TestSet,
  all: readonly Rankings[],
  measure: Measure,
  { confidence, seed }: Inference = DEFAULT_INFERENCE,
): Interval[] {
  const ones = Array.from(testSet.tests.user, () => 1);
  const columns = all.flatMap((rankings) => partsByUser(testSet, rankings, measure));
  const [posts, ...sums] = bootstrapSums(
    [sumByUser(testSet, ones), ...columns],
    BOOTSTRAP_SAMPLES,
    seed,
  );
  return inGroups(sums, all.length).map((parts) => {
    const means = posts.map((count, sample) => combine(parts.map((sum) => sum[sample] / count)));
    return percentileInterval(means, confidence);
  });
}

/**
 * Two-sided paired randomisation tests, of each against `baseline` or else of all pairs, with Holm's
 * correction. If two recommenders are equally good, swapping their lists for any users changes
 * nothing; p is the share of such swaps that give a difference at least as large as the real one.
 */
export function compareRankings(
  testSet: TestSet,
  all: readonly Rankings[],
  measure: Measure,
  { confidence, seed }: Inference = DEFAULT_INFERENCE,
  baseline?: number,
): Comparison[] {
  const pairs = pairsOf(all.length, baseline);
  if (pairs.length === 0) return [];
  // Enough that the smallest possible p-value is still significant after the correction.
  const count = Math.max(MIN_PERMUTATIONS, Math.ceil((2.5 * pairs.length) / (1 - confidence)));
  const columns = all.flatMap((rankings) => partsByUser(testSet, rankings, measure));
  const totals = inGroups(
    columns.map((column) => column.reduce((sum, value) => sum + value)),
    all.length,
  );
  const swapped = inGroups(subsetSums(columns, count, seed), all.length);

  const tests = pairs.map(([first, second]) => {
    const afterSwap = (own: number, other: number, swap: number): number =>
      combine(
        totals[own].map(
          (total, part) => total - swapped[own][part][swap] + swapped[other][part][swap],
        ),
      );
    const observed = combine(totals[first]) - combine(totals[second]);
    let asLarge = 0;
    for (let swap = 0; swap < count; swap++) {
      const difference = afterSwap(first, second, swap) - afterSwap(second, first, swap);
      // The allowance keeps a tie from being lost to rounding.
      if (Math.abs(difference) >= Math.abs(observed) - 1e-8) asLarge++;
    }
    const difference = observed / testSet.tests.user.length;
    return { first, second, difference, pValue: (asLarge + 1) / (count + 1) };
  });
  return holm(tests.map(({ pValue }) => pValue)).map((adjustedPValue, index) => ({
    ...tests[index],
    adjustedPValue,
    isSignificant: adjustedPValue <= 1 - confidence,
  }));
}

function pairsOf(count: number, baseline?: number): [number, number][] {
  const all = Array.from({ length: count }, (_, index) => index);
  if (baseline === undefined) {
    return all.flatMap((first) =>
      all.slice(first + 1).map((second): [number, number] => [first, second]),
    );
  }
  return all.filter((first) => first !== baseline).map((first) => [first, baseline]);
}

/** What a metric's mean is made from: for F1 precision and recall, and otherwise the metric. */
function partsByUser(testSet: TestSet, rankings: Rankings, { metric, k }: Measure): Float64Array[] {
  const byPost = metricsByPost(testSet, rankings, k);
  const parts: MetricName[] = metric === "f1" ? ["precision", "recall"] : [metric];
  return parts.map((part) =>
    sumByUser(
      testSet,
      byPost.map((metrics) => metrics[part]),
    ),
  );
}

function combine(parts: readonly number[]): number {
  return parts.length === 1 ? parts[0] : f1.ofMeans(parts);
}

/** One user's test posts are not independent of each other, so users are what is resampled. */
function sumByUser({ tests }: TestSet, byPost: readonly number[]): Float64Array {
  const sums = new Map<number, number>();
  tests.user.forEach((user, test) => sums.set(user, (sums.get(user) ?? 0) + byPost[test]));
  return Float64Array.from(sums.values());
}

function inGroups<Item>(items: readonly Item[], groups: number): Item[][] {
  const size = items.length / groups;
  return Array.from({ length: groups }, (_, group) =>
    items.slice(group * size, (group + 1) * size),
  );
}
