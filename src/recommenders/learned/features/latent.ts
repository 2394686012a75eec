import type { Column } from "../candidates.ts";
import type { Evidence } from "../evidence.ts";
import type { FeatureGroup } from "./feature.ts";

/** Learnt vectors, which know each tag by itself, as no other feature does. */
export const LATENT: FeatureGroup = {
  name: "latent",
  source: "MODEL",
  features: {
    embedding: [
      "How well the tag's vector suits the user, their last tags and the resource's tags",
      ({ latent }) => latent.embedding,
    ],
    relativeEmbedding: [
      "That score, as a share of all candidates'",
      ({ latent }) => logShares(latent.embedding),
    ],
    pitf: ["PITF: the tag's score by tensor factorisation", pitf],
    relativePitf: ["PITF, as a share of all candidates' scores", (e) => logShares(pitf(e))],
    pitfOfUser: ["The user's term of PITF", ({ latent }) => latent.userTerm],
    pitfOfResource: ["The resource's term of PITF", ({ latent }) => latent.resourceTerm],
  },
};

function pitf({ latent: { userTerm, resourceTerm } }: Evidence): Column {
  return userTerm.map((term, index) => term + resourceTerm[index]);
}

/** The logarithm of the softmax. A missing model, whose scores are all 0, stays without a say. */
function logShares(scores: Column): Column {
  if (scores.every((score) => score === 0)) return scores;
  const logTotal = Math.log(scores.reduce((sum, score) => sum + Math.exp(score), 0));
  return scores.map((score) => score - logTotal);
}
