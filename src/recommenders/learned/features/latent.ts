import type { Column } from "../candidates.ts";
import type { FeatureGroup } from "./feature.ts";

/** The context network and PITF. Their vectors tell one tag from another, which counts cannot. */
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
    pitf: ["PITF: the tag's score by tensor factorisation", ({ pitfScores }) => pitfScores],
    relativePitf: [
      "PITF, as a share of all candidates' scores",
      ({ statistics, pitfScores }) => (statistics.pitf ? logShares(pitfScores) : 0),
    ],
  },
};

/** The logarithm of the softmax. */
function logShares(scores: Column): Column {
  // Measured from the best score, so that no exponential overflows.
  const best = Math.max(...scores);
  const logTotal = Math.log(scores.reduce((sum, score) => sum + Math.exp(score - best), 0));
  return scores.map((score) => score - best - logTotal);
}
