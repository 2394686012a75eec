interface Described<Name extends string> {
  /** Its field in `Metrics`, such as `mrrAllTags`. The API's `Metric` is then `MRR_ALL_TAGS`. */
  readonly name: Name;
  /** Its heading in a table, which the command line also accepts as its name. */
  readonly title: string;
  /** One line for someone who has not met it before. */
  readonly explanation: string;
}

/** A metric that scores each list from 0 to 1, and is averaged over the lists. */
export interface ListMetric<Name extends string = string> extends Described<Name> {
  /**
   * `hits` are the ranks, counted from 1, at which the first k entries hold one of the `wanted`
   * items. There is at least one, since a list with no hit scores 0 in every metric.
   */
  ofList(hits: readonly number[], wanted: number, k: number): number;
}

/** A metric that is computed from the means of others. */
export interface CombinedMetric<Name extends string = string> extends Described<Name> {
  readonly parts: readonly ListMetric[];
  ofMeans(means: readonly number[]): number;
}

export type Metric<Name extends string = string> = ListMetric<Name> | CombinedMetric<Name>;

/** The metrics whose means this one needs. For most, that is the metric itself. */
export function partsOf(metric: Metric): readonly ListMetric[] {
  return "parts" in metric ? metric.parts : [metric];
}

export function valueOfMeans(metric: Metric, means: readonly number[]): number {
  return "parts" in metric ? metric.ofMeans(means) : means[0];
}
