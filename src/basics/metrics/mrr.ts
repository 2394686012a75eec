import type { ListMetric } from "./metric.ts";

/** 1 / the rank of the first hit. */
export const mrr: ListMetric<"mrr"> = {
  name: "mrr",
  title: "MRR",
  explanation:
    "Mean reciprocal rank: 1 if the first tag is right, ½ if the second is the first right one, and so on.",
  ofList: (hits) => 1 / hits[0],
};
