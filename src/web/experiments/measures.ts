import type { DescribedMetricFragment, Metric } from "../../generated/web/operations.ts";
import type { Option } from "../controls/option.ts";
import type { Address } from "../state/address.tsx";

/** A metric on the first k tags of each list. */
export interface Measure extends DescribedMetricFragment {
  readonly k: number;
  /** Such as `F1@5`. */
  readonly heading: string;
}

/** Every stored run has lists of at least this many tags. */
export const LENGTHS: readonly number[] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** The columns of the command line's table, the first of which ranks unless another is chosen. */
export const USUAL_MEASURES: readonly { metric: Metric; k: number }[] = [
  { metric: "F1", k: 5 },
  { metric: "MRR", k: 10 },
  { metric: "MAP", k: 10 },
  { metric: "NDCG", k: 10 },
];

export function chosenMeasure(
  address: Address,
  metrics: readonly DescribedMetricFragment[],
): Measure {
  const [usual] = USUAL_MEASURES;
  const named = (name: string | undefined): DescribedMetricFragment | undefined =>
    metrics.find(({ metric }) => metric === name);
  const metric = named(address.get("metric")) ?? named(usual.metric)!;
  const k = LENGTHS.find((length) => length === address.number("k")) ?? usual.k;
  return { ...metric, k, heading: `${metric.title}@${k}` };
}

export function metricOptions(metrics: readonly DescribedMetricFragment[]): Option[] {
  return metrics.map(({ metric, title, explanation }) => ({
    value: metric,
    label: title,
    hint: explanation,
  }));
}
