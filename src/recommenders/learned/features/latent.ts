import type { Column } from "../candidates.ts";
import type { FeatureGroup } from "./feature.ts";

/** The context network's scores. Its vectors tell one tag from another, which counts cannot. */
export const LATENT: FeatureGroup = {
  name: "latent",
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

/** The logarithm of the softmax. */
function logShares(scores: Column): Column {
  const logTotal = Math.log(scores.reduce((sum, score) => sum + Math.exp(score), 0));
  return scores.map((score) => score - logTotal);
}
