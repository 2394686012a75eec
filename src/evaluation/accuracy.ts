import { rankingMetrics, type Metrics } from "../basics/ranking-metrics.ts";
import { row } from "../basics/rows.ts";
import { hitsOf, metricsOfHits } from "./hits.ts";
import { topOf, type Rankings } from "./rankings.ts";
import type { TestSet } from "./test-set.ts";

/** The means over all test posts. */
export function metricsAt(testSet: TestSet, rankings: Rankings, k: number): Metrics {
  return metricsOfHits(hitsOf(testSet, rankings), k);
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
