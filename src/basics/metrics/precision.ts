import type { ListMetric } from "./metric.ts";

/** hits / k, however short the list is. The TagRec papers divide by its length. */
export const precision: ListMetric<"precision"> = {
  name: "precision",
  title: "P",
  explanation: "Precision: the share of the k places in the list that hold a right tag.",
  ofList: (hits, _wanted, k) => hits.length / k,
};
