import { METRIC_NAMES, type Metrics } from "../basics/ranking-metrics.ts";
import { mean, measured, metricsOfHits, type Hits, type Measure } from "./hits.ts";

interface Labelled {
  readonly label: string;
  readonly method: string;
}

/** A recommender, or a method from outside, with one result for each of its seeds. */
export interface Method<Result = { readonly hits: Hits }> {
  readonly label: string;
  readonly repeats: readonly Result[];
}

/** Seeds are repeats of one method, and never its rivals. A result that is listed twice counts once. */
export function methodsOf<Result extends Labelled>(results: readonly Result[]): Method<Result>[] {
  const byMethod = new Map<string, Map<string, Result>>();
  for (const result of results) {
    const repeats = byMethod.get(result.method) ?? new Map<string, Result>();
    byMethod.set(result.method, repeats.set(result.label, result));
  }
  return Array.from(byMethod, ([method, byLabel]) => {
    const repeats = [...byLabel.values()];
    return { label: repeats.length > 1 ? method : repeats[0].label, repeats };
  });
}

export function measuredBySeed({ repeats }: Method, measure: Measure): number[] {
  return repeats.map(({ hits }) => measured(hits, measure));
}

/** The sample standard deviation, which one value does not have. */
export function deviation(values: readonly number[]): number | undefined {
  if (values.length < 2) return undefined;
  const centre = mean(values);
  const squares = values.reduce((sum, value) => sum + (value - centre) ** 2, 0);
  return Math.sqrt(squares / (values.length - 1));
}

/** Each metric's mean and standard deviation over the method's seeds. */
export function metricsOverSeeds(
  { repeats }: Method,
  k: number,
): { means: Metrics; deviations: Metrics | null } {
  const bySeed = repeats.map(({ hits }) => metricsOfHits(hits, k));
  const summarise = (summary: (values: number[]) => number | undefined): Metrics =>
    Object.fromEntries(
      METRIC_NAMES.map((name) => [name, summary(bySeed.map((metrics) => metrics[name]))]),
    ) as Metrics;
  return { means: summarise(mean), deviations: repeats.length > 1 ? summarise(deviation) : null };
}
