import type { ListMetric } from "./metric.ts";

/** hits / |T|, where T are the wanted items. */
export const recall: ListMetric<"recall"> = {
  name: "recall",
  title: "R",
  explanation: "Recall: the share of the post's tags that are in the list.",
  ofList: (hits, wanted) => hits.length / wanted,
};
