import { prepareRecommender } from "../../compute/current-models.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import { LEARNED } from "../../recommenders/learned/learned.ts";
import {
  featureImportance,
  tooLittleHistory,
  type Ranker,
} from "../../recommenders/learned/ranker.ts";
import { specOf } from "../../recommenders/registry.ts";

export const resolvers: Resolvers = {
  Dataset: {
    async learnedRanker(dataset, settings, context) {
      const spec = specOf({ algorithm: LEARNED.name, ...settings });
      const [{ model, version }] = (await prepareRecommender(context, dataset, spec)).models;
      const ranker = model as Ranker;
      return {
        trainedOnVersion: version,
        examples: ranker.examples,
        notice: tooLittleHistory(ranker),
        features: featureImportance(ranker),
      };
    },
  },
};
