import {
  beyondAccuracyTask,
  breakdownTask,
  intervalTask,
  metricsTask,
} from "../../compute/evaluation/report-tasks.ts";
import { metricsOfPost } from "../../evaluation/accuracy.ts";
import type { ExternalResult, RecommenderResult, Result } from "../../evaluation/outcome.ts";
import { tagNamesOf, topOf, type Rankings } from "../../evaluation/rankings.ts";
import { splitPost, type SplitPost } from "../../evaluation/split-post.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import type {
  Resolvers,
  ResultBreakdownArgs,
  ResultIntervalArgs,
  ResultMetricsArgs,
  ResultPostsArgs,
} from "../../generated/graphql/index.ts";
import type { Context } from "../context.ts";
import { inferenceOf, measureOf, positions } from "./arguments.ts";

export type ResultSource = Result & { readonly testSet: TestSet };
export type RecommenderResultSource = RecommenderResult & RecommenderResult["costs"] & ResultSource;
export type ExternalResultSource = ExternalResult & ResultSource;
export type SplitSource = TestSet;
export type SplitPostSource = SplitPost;

export interface PostResultSource {
  readonly testSet: TestSet;
  readonly rankings: Rankings;
  readonly test: number;
}

/** The fields that both kinds of result have. */
const resultFields = {
  metrics: ({ testSet, rankings }: ResultSource, { k }: ResultMetricsArgs, context: Context) =>
    context.workers.run(metricsTask, { testSet, rankings, k }, context),
  beyondAccuracy: (
    { testSet, rankings }: ResultSource,
    { k }: ResultMetricsArgs,
    context: Context,
  ) => context.workers.run(beyondAccuracyTask, { testSet, rankings, k }, context),
  breakdown: ({ testSet, rankings }: ResultSource, args: ResultBreakdownArgs, context: Context) =>
    context.workers.run(breakdownTask, { testSet, rankings, ...args }, context),
  interval(
    { testSet, rankings }: ResultSource,
    args: Required<ResultIntervalArgs>,
    context: Context,
  ) {
    const input = { testSet, rankings, ...measureOf(args), ...inferenceOf(args) };
    return context.workers.run(intervalTask, input, context);
  },
  posts: ({ testSet, rankings }: ResultSource, page: Required<ResultPostsArgs>) =>
    positions(testSet.tests.user.length, page).map((test) => ({ testSet, rankings, test })),
} satisfies Resolvers["ExternalResult"];

export const resultResolvers: Resolvers = {
  RecommenderResult: {
    ...resultFields,
    seconds: ({ trainingSeconds, predictionSeconds }) => trainingSeconds + predictionSeconds,
  },
  ExternalResult: resultFields,
  PostResult: {
    post: ({ testSet, test }) => splitPost(testSet.training.vocabulary, testSet.tests, test),
    historyLength: ({ testSet, test }) => testSet.historyLengths[test],
    resourcePosts: ({ testSet, test }) => testSet.resourcePosts[test],
    laterPosts: ({ testSet, test }) => testSet.laterPosts[test],
    recommended: ({ testSet, rankings, test }, { k }) =>
      tagNamesOf(testSet, rankings, topOf(rankings, test, k)),
    metrics: ({ testSet, rankings, test }, { k }) => metricsOfPost(testSet, rankings, test, k),
  },
  Split: {
    trainingPosts: ({ training }) => training.posts.user.length,
    testPosts: ({ tests }) => tests.user.length,
    laterPosts: ({ laterPosts }) => laterPosts.reduce((sum, posts) => sum + posts, 0),
    testPostsWithLaterPosts: ({ laterPosts }) => laterPosts.filter((posts) => posts > 0).length,
    posts({ training, tests }, { side, ...page }) {
      const posts = side === "TEST" ? tests : training.posts;
      return positions(posts.user.length, page).map((post) =>
        splitPost(training.vocabulary, posts, post),
      );
    },
  },
  SplitPost: { postedAt: ({ time }) => new Date(Math.round(time * 1000)) },
};
