import { METRIC_NAMES, snakeCaseOf, type MetricName } from "../../basics/ranking-metrics.ts";
import { refuseUnless } from "../../basics/refuse.ts";
import type { Measure } from "../../evaluation/hits.ts";
import { planOf, protocolOfPlan, type Plan } from "../../evaluation/plan.ts";
import type { GivenProtocol, Protocol } from "../../evaluation/protocol.ts";
import { requireConfidence, type Inference } from "../../evaluation/significance.ts";
import type {
  DatasetEvaluateArgs,
  DatasetSplitArgs,
  MeasureInput,
  Metric,
  ProtocolInput,
} from "../../generated/graphql/index.ts";
import { requireAtMost } from "../limits/limits.ts";

const MAX_POST_ROWS = 1_000_000;

export function enumValueOf(name: MetricName): Metric {
  return snakeCaseOf(name).toUpperCase() as Metric;
}

export function measureOf({ metric, k }: MeasureInput): Measure {
  return { metric: METRIC_NAMES.find((name) => enumValueOf(name) === metric) as MetricName, k };
}

export function givenProtocol(input: ProtocolInput | null | undefined): GivenProtocol {
  const { cutAt, ...rest } = input ?? {};
  return { ...rest, cutAt: cutAt && cutAt.getTime() / 1000 };
}

export function protocolFrom({
  preset,
  protocol,
}: Pick<DatasetSplitArgs, "preset" | "protocol">): Protocol {
  return protocolOfPlan({ preset, protocol: givenProtocol(protocol) });
}

export function planFrom({
  recommenders,
  preset,
  protocol,
  search,
  seeds,
  depth,
}: DatasetEvaluateArgs): Plan {
  return planOf({
    recommenders,
    preset,
    protocol: givenProtocol(protocol),
    search: search && { grid: search.grid, ...measureOf(search) },
    seeds,
    depth,
  });
}

export function inferenceOf({ confidence, seed }: Inference): Inference {
  requireConfidence(confidence);
  return { confidence, seed };
}

/** The positions that `first` and `offset` select among `count`. */
export function positions(
  count: number,
  { first, offset }: { first: number; offset: number },
): number[] {
  requireOffset(offset);
  return Array.from({ length: Math.min(first, count - offset) }, (_, index) => offset + index);
}

export function requireOffset(offset: number): void {
  refuseUnless(offset >= 0, `offset cannot be negative, but is ${offset}.`);
}

export function requireFewPostRows(rows: number): void {
  requireAtMost("Test posts × results in a table of posts", rows, MAX_POST_ROWS);
}
