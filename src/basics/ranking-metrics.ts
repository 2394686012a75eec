export const METRIC_NAMES = [
  "precision",
  "recall",
  "f1",
  "mrr",
  "mrrAllTags",
  "map",
  "ndcg",
] as const;
export type MetricName = (typeof METRIC_NAMES)[number];
export type Metrics = Record<MetricName, number>;

/**
 * How well the first k entries of one ranking match the wanted items T. Ranks count from 1, and a
 * ranking with no hit scores 0 throughout.
 *
 *     precision   hits / k, however short the ranking is
 *     recall      hits / |T|
 *     f1          the harmonic mean of the two
 *     mrr         1 / rank of the first hit
 *     mrrAllTags  (Σ over hits of 1 / rank) / |T|, which the TagRec papers call MRR
 *     map         (Σ over hits of the precision at the hit's rank) / |T|
 *     ndcg        Σ over hits of 1 / log₂(1 + rank), over the same for min(|T|, k) hits in a row
 */
export function rankingMetrics(
  ranking: ArrayLike<number>,
  wanted: Int32Array | readonly number[],
  k: number,
): Metrics {
  let [hits, mrr, reciprocalRanks, precisions, gain] = [0, 0, 0, 0, 0];
  for (let rank = 1; rank <= Math.min(k, ranking.length); rank++) {
    if (!wanted.includes(ranking[rank - 1])) continue;
    hits++;
    mrr ||= 1 / rank;
    reciprocalRanks += 1 / rank;
    precisions += hits / rank;
    gain += 1 / Math.log2(1 + rank);
  }
  if (hits === 0) return noHits();

  const [precision, recall] = [hits / k, hits / wanted.length];
  return {
    precision,
    recall,
    f1: harmonicMean(precision, recall),
    mrr,
    mrrAllTags: reciprocalRanks / wanted.length,
    map: precisions / wanted.length,
    ndcg: gain / idealGain(Math.min(k, wanted.length)),
  };
}

/** The discounted gain of a ranking that opens with this many hits. */
export function idealGain(hits: number): number {
  let gain = 0;
  for (let rank = 1; rank <= hits; rank++) gain += 1 / Math.log2(1 + rank);
  return gain;
}

/** Means over rankings. As in this literature, F1 is that of mean precision and mean recall. */
export function meanMetrics(all: readonly Metrics[]): Metrics {
  const means = noHits();
  if (all.length === 0) return means;
  for (const name of METRIC_NAMES) {
    means[name] = all.reduce((sum, metrics) => sum + metrics[name], 0) / all.length;
  }
  return { ...means, f1: harmonicMean(means.precision, means.recall) };
}

export function harmonicMean(precision: number, recall: number): number {
  return precision + recall === 0 ? 0 : (2 * precision * recall) / (precision + recall);
}

function noHits(): Metrics {
  return { precision: 0, recall: 0, f1: 0, mrr: 0, mrrAllTags: 0, map: 0, ndcg: 0 };
}
