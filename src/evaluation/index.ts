export { METRIC_NAMES, type MetricName, type Metrics } from "../basics/ranking-metrics.ts";
export { metricsAt, metricsByPost } from "./accuracy.ts";
export { beyondAccuracy, type BeyondAccuracy } from "./beyond-accuracy.ts";
export { groupsOf, type Group, type Grouping } from "./breakdown.ts";
export { evaluateDiscovery, type DiscoveryExperiment } from "./discovery.ts";
export { hitsOf, type Hits, type Measure } from "./hits.ts";
export { metricsOverSeeds, type Method } from "./methods.ts";
export { matchPredictions, type PredictedList } from "./predictions.ts";
export type { GivenProtocol, Protocol } from "./protocol.ts";
export { rankTests, type Rankings } from "./rankings.ts";
export {
  compareMethods,
  confidenceIntervals,
  type Comparison,
  type Inference,
} from "./significance.ts";
export { testSetOf, validationSetOf, type TestSet } from "./test-set.ts";
export { calibrationOf, type Calibration } from "./calibration.ts";
