import { meanMetrics, rankingMetrics, type Metrics } from "../basics/ranking-metrics.ts";
import { row } from "../basics/rows.ts";
import { topOf, type Rankings } from "./rankings.ts";
import type { TestSet } from "./test-set.ts";

/** The means over all test posts. */
export function metricsAt(testSet: TestSet, rankings: Rankings, k: number): Metrics {
  return meanMetrics(metricsByPost(testSet, rankings, k));
}

/** The means at k = 1, 2 … `most`. */
export function metricsUpTo(testSet: TestSet, rankings: Rankings, most: number): Metrics[] {
  return Array.from({ length: most }, (_, index) => metricsAt(testSet, rankings, index + 1));
}

export function metricsByPost(testSet: TestSet, rankings: Rankings, k: number): Metrics[] {
  return Array.from(testSet.tests.user, (_, test) => metricsOfPost(testSet, rankings, test, k));
}

export function metricsOfPost(
  { tests }: TestSet,
  rankings: Rankings,
  test: number,
  k: number,
): Metrics {
  return rankingMetrics(topOf(rankings, test, k), row(tests.tags, test), k);
}
