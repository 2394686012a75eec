export { METRIC_NAMES, type MetricName, type Metrics } from "../basics/ranking-metrics.ts";
export { metricsAt, metricsByPost, metricsUpTo } from "./accuracy.ts";
export { beyondAccuracy, type BeyondAccuracy } from "./beyond-accuracy.ts";
export { breakdown, type Grouping, type GroupResult } from "./breakdown.ts";
export { evaluateDiscovery, type DiscoveryExperiment } from "./discovery.ts";
export { matchPredictions, type PredictedList } from "./predictions.ts";
export type { GivenProtocol, Protocol } from "./protocol.ts";
export { rankTests, type Rankings } from "./rankings.ts";
export {
  compareRankings,
  confidenceIntervals,
  type Comparison,
  type Inference,
  type Measure,
} from "./significance.ts";
export { testSetOf, validationSetOf, type TestSet } from "./test-set.ts";
