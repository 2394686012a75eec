import { f1 } from "./metrics/f1.ts";
import { map } from "./metrics/map.ts";
import { partsOf, valueOfMeans, type ListMetric, type Metric } from "./metrics/metric.ts";
import { mrrAllTags } from "./metrics/mrr-all-tags.ts";
import { mrr } from "./metrics/mrr.ts";
import { ndcg } from "./metrics/ndcg.ts";
import { precision } from "./metrics/precision.ts";
import { recall } from "./metrics/recall.ts";
import { requireOneOf } from "./refuse.ts";

/** Tables, exports, the API and the command line all take their metrics from this list. */
export const METRICS = [precision, recall, f1, mrr, mrrAllTags, map, ndcg] as const;

export type MetricName = (typeof METRICS)[number]["name"];
export type Metrics = Record<MetricName, number>;

export const METRIC_NAMES: readonly MetricName[] = METRICS.map(({ name }) => name);

export function metricNamed(name: string): Metric<MetricName> {
  requireOneOf("metric", name, METRIC_NAMES);
  return METRICS[METRIC_NAMES.indexOf(name as MetricName)];
}

/** `mrrAllTags` as `mrr_all_tags`. */
export function snakeCaseOf(name: MetricName): string {
  return name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}

/**
 * Computes every metric. `meanOf` gives the mean over the lists of each metric that scores single
 * lists.
 */
export function metricsFrom(meanOf: (metric: ListMetric) => number): Metrics {
  const metrics: Partial<Metrics> = {};
  for (const metric of METRICS)
    metrics[metric.name] = valueOfMeans(metric, partsOf(metric).map(meanOf));
  return metrics as Metrics;
}

/** How well the first k entries of one ranking match the wanted items. */
export function rankingMetrics(
  ranking: ArrayLike<number>,
  wanted: Int32Array | readonly number[],
  k: number,
): Metrics {
  const hits: number[] = [];
  for (let rank = 1; rank <= Math.min(k, ranking.length); rank++) {
    if (wanted.includes(ranking[rank - 1])) hits.push(rank);
  }
  return metricsFrom((metric) => (hits.length > 0 ? metric.ofList(hits, wanted.length, k) : 0));
}

/** Means over rankings, or 0 if there are none. */
export function meanMetrics(all: readonly Metrics[]): Metrics {
  return metricsFrom(
    ({ name }) =>
      all.reduce((sum, metrics) => sum + metrics[name as MetricName], 0) / (all.length || 1),
  );
}
