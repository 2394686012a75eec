import type { ListMetric } from "./metric.ts";

/** (Σ over hits of the precision at the hit's rank) / |T|, also where |T| is above k. */
export const map: ListMetric<"map"> = {
  name: "map",
  title: "MAP",
  explanation:
    "Mean average precision: high if all of the post's tags stand near the top of the list.",
  ofList: (hits, wanted) =>
    hits.reduce((sum, rank, earlier) => sum + (earlier + 1) / rank, 0) / wanted,
};
