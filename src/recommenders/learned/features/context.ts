import type { Column } from "../candidates.ts";
import type { FeatureGroup } from "./feature.ts";

/** Learnt vectors, which know each tag by itself, as no count does. */
export const CONTEXT: FeatureGroup = {
  name: "context",
  source: "MODEL",
  features: {
    embedding: [
      "How well the tag's vector suits the user, their last tags and the resource's tags",
      ({ contextScores }) => contextScores,
    ],
    relativeEmbedding: [
      "That score, as a share of all candidates'",
      ({ contextScores }) => logShares(contextScores),
    ],
  },
};

/** The logarithm of the softmax. Without a network all scores are 0, and stay so. */
function logShares(scores: Column): Column {
  if (scores.every((score) => score === 0)) return scores;
  const logTotal = Math.log(scores.reduce((sum, score) => sum + Math.exp(score), 0));
  return scores.map((score) => score - logTotal);
}
