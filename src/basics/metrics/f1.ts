import type { CombinedMetric } from "./metric.ts";
import { precision } from "./precision.ts";
import { recall } from "./recall.ts";

/** The harmonic mean of mean precision and mean recall, as in the literature on tag recommenders. */
export const f1: CombinedMetric<"f1"> = {
  name: "f1",
  title: "F1",
  explanation: "The harmonic mean of precision and recall: high only if both are.",
  parts: [precision, recall],
  ofMeans: ([p, r]) => (p + r === 0 ? 0 : (2 * p * r) / (p + r)),
};
