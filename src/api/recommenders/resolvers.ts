import { prepareRecommender } from "../../compute/current-models.ts";
import { currentSnapshot } from "../../compute/current-snapshot.ts";
import { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import { defaultTime, MAX_LISTED_POSTS } from "../../recommenders/answer-query.ts";
import { algorithmNamed, DEFAULT_ALGORITHM, specOf } from "../../recommenders/registry.ts";
import { trainingsOf } from "../../recommenders/training.ts";
import { datasetNamed } from "../../store/datasets.ts";
import { listModels } from "../../store/results/trained-models.ts";
import { requireAtMost } from "../limits/limits.ts";
import { describeAlgorithms } from "./describe-algorithms.ts";
import { recommend } from "./recommend.ts";

export const resolvers: Resolvers = {
  Query: {
    algorithms: (_, _args, _context, { schema }) => describeAlgorithms(schema),
  },
  Mutation: {
    async trainRecommender(_, { dataset: name, recommender }, context) {
      const spec = specOf(recommender ?? { algorithm: DEFAULT_ALGORITHM.name });
      const dataset = await datasetNamed(context.database.pool, name);
      await prepareRecommender(context, dataset, spec, true);
      const keys = trainingsOf(algorithmNamed(spec.algorithm), spec.settings).map(({ key }) => key);
      const stored = await listModels(context.database.pool, dataset.id);
      return stored.filter(({ key }) => keys.includes(key));
    },
  },
  Dataset: {
    recommendTags: (dataset, args, context) => recommend(context, dataset, args),
    async recommendationTime(dataset, _, context) {
      const { latestTime } = (await currentSnapshot(context, dataset)).data.index;
      if (!Number.isFinite(latestTime)) return null;
      return new Date(Math.round(defaultTime(latestTime, Date.now() / 1000) * 1000));
    },
    trainedModels: ({ id }, _, { database }) => listModels(database.pool, id),
  },
  TagRecommendation: {
    explanation: (recommendation) => recommendation.explanation(),
    reasons: async (recommendation, { first }) => (await recommendation.reasons()).slice(0, first),
  },
  ScorePart: {
    posts({ dataset, snapshot, posts: listed }, args) {
      const { first } = args;
      requireAtMost("The number of posts in an explanation", first, MAX_LISTED_POSTS);
      const { users, resources, posts } = new Folksonomy(snapshot.data);
      return listed.slice(0, first).map(({ post, weight }) => {
        const [user, resource, time] = [posts.user[post], posts.resource[post], posts.time[post]];
        return {
          user: { dataset, id: user, name: users.nameOf(user) },
          resource: { dataset, id: resource, key: resources.nameOf(resource) },
          postedAt: Number.isNaN(time) ? null : new Date(Math.round(time * 1000)),
          weight,
        };
      });
    },
  },
};
