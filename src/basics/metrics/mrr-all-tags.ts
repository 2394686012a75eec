import type { ListMetric } from "./metric.ts";

/** (Σ over hits of 1 / rank) / |T|. */
export const mrrAllTags: ListMetric<"mrrAllTags"> = {
  name: "mrrAllTags",
  title: "MRR-all",
  explanation:
    "Like MRR, but averaged over all of the post's tags. The TagRec papers call this MRR.",
  ofList: (hits, wanted) => hits.reduce((sum, rank) => sum + 1 / rank, 0) / wanted,
};
