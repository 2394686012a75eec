import type { ListMetric } from "./metric.ts";

/** Σ over hits of 1 / log₂(1 + rank), divided by the same for min(|T|, k) hits in a row. */
export const ndcg: ListMetric<"ndcg"> = {
  name: "ndcg",
  title: "nDCG",
  explanation:
    "Normalised discounted cumulative gain: a right tag counts less the lower it stands, and the best possible list scores 1.",
  ofList: (hits, wanted, k) =>
    hits.reduce((gain, rank) => gain + 1 / Math.log2(1 + rank), 0) / idealGain(Math.min(k, wanted)),
};

/** The discounted gain of a list that opens with this many hits. */
export function idealGain(hits: number): number {
  let gain = 0;
  for (let rank = 1; rank <= hits; rank++) gain += 1 / Math.log2(1 + rank);
  return gain;
}
