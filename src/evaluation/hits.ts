import { ColumnBuilder } from "../basics/column-builder.ts";
import { partsOf, valueOfMeans, type ListMetric } from "../basics/metrics/metric.ts";
import {
  metricNamed,
  metricsFrom,
  type MetricName,
  type Metrics,
} from "../basics/ranking-metrics.ts";
import type { Rows } from "../basics/rows.ts";
import { shared } from "../basics/shared-arrays.ts";
import type { Rankings } from "./rankings.ts";
import type { TestSet } from "./test-set.ts";

/** A metric at one length of list, such as MAP@10. */
export interface Measure {
  readonly metric: MetricName;
  readonly k: number;
}

/** All that a metric needs to know about some lists. It names no tag. */
export interface Hits {
  /** For each test post: the ranks, from 1, at which its list holds one of its tags. */
  readonly ranks: Rows;
  /** For each test post: how many tags it has. */
  readonly wanted: Int32Array;
}

export function hitsOf({ tests }: TestSet, { depth, tags: lists }: Rankings): Hits {
  const { offsets: starts, values: tags } = tests.tags;
  const count = tests.user.length;
  const [offsets, wanted] = [shared(Int32Array, count + 1), shared(Int32Array, count)];
  const ranks = new ColumnBuilder(Int32Array);
  for (let test = 0; test < count; test++) {
    const own = tags.subarray(starts[test], starts[test + 1]);
    for (let rank = 1; rank <= depth; rank++) {
      if (own.includes(lists[test * depth + rank - 1])) ranks.push(rank);
    }
    offsets[test + 1] = ranks.length;
    wanted[test] = own.length;
  }
  return { ranks: { offsets, values: ranks.toShared() }, wanted };
}

/** Each test post's score. */
export function scoresOf({ ranks, wanted }: Hits, metric: ListMetric, k: number): Float64Array {
  const { offsets, values } = ranks;
  const scores = new Float64Array(wanted.length);
  for (let test = 0; test < scores.length; test++) {
    const hits: number[] = [];
    for (let hit = offsets[test]; hit < offsets[test + 1] && values[hit] <= k; hit++) {
      hits.push(values[hit]);
    }
    if (hits.length > 0) scores[test] = metric.ofList(hits, wanted[test], k);
  }
  return scores;
}

/** The mean over the test posts. */
export function measured(hits: Hits, { metric: name, k }: Measure): number {
  const metric = metricNamed(name);
  return valueOfMeans(
    metric,
    partsOf(metric).map((part) => mean(scoresOf(hits, part, k))),
  );
}

export function metricsOfHits(hits: Hits, k: number): Metrics {
  return metricsFrom((metric) => mean(scoresOf(hits, metric, k)));
}

export function mean(values: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index];
  return sum / values.length;
}
