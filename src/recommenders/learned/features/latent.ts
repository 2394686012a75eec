import type { Column } from "../candidates.ts";
import type { FeatureInputs } from "../feature-inputs.ts";
import type { FeatureGroup } from "./feature.ts";

/** Learnt vectors, which know each tag by itself, as no count does. */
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
    pitf: ["PITF: the tag's score by tensor factorisation", pitfScores],
    relativePitf: [
      "PITF, as a share of all candidates' scores",
      (inputs) => logShares(pitfScores(inputs)),
    ],
    pitfOfUser: ["The user's term of PITF", ({ pitf }) => pitf.user],
    pitfOfResource: ["The resource's term of PITF", ({ pitf }) => pitf.resource],
  },
};

function pitfScores({ pitf }: FeatureInputs): Column {
  return pitf.user.map((term, index) => term + pitf.resource[index]);
}

/** The logarithm of the softmax. Without a model all scores are 0, and stay so. */
function logShares(scores: Column): Column {
  if (scores.every((score) => score === 0)) return scores;
  const logTotal = Math.log(scores.reduce((sum, score) => sum + Math.exp(score), 0));
  return scores.map((score) => score - logTotal);
}
