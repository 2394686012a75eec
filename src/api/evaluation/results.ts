import {
  beyondAccuracyTask,
  calibrationTask,
  groupsTask,
  intervalTask,
  metricsTask,
} from "../../compute/evaluation/report-tasks.ts";
import { runTask } from "../../compute/task.ts";
import { metricsOfPost } from "../../evaluation/accuracy.ts";
import type { ExternalResult, RecommenderResult, Result } from "../../evaluation/outcome.ts";
import { tagNamesOf, topOf } from "../../evaluation/rankings.ts";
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
import type { EvaluationSource } from "./evaluations.ts";

export interface ResultSource {
  readonly evaluation: EvaluationSource;
  readonly testSet: TestSet;
  /** The result with lists of at least k tags. */
  upTo(k: number): Promise<Result>;
}
export type RecommenderResultSource = RecommenderResult & RecommenderResult["costs"] & ResultSource;
export type ExternalResultSource = ExternalResult & ResultSource;
export type PostResultSource = ResultSource & { readonly test: number };
export type SplitSource = TestSet;
export type SplitPostSource = SplitPost;

export function resultsOf(
  evaluation: EvaluationSource,
): ((RecommenderResult | ExternalResult) & ResultSource)[] {
  const { results, testSet } = evaluation.findings;
  return results.map((result, position) => ({
    ...result,
    evaluation,
    testSet,
    upTo: async (k) => (await evaluation.upTo(k)).results[position],
  }));
}

/** The fields that both kinds of result have. */
const resultFields = {
  metrics: async (source: ResultSource, { k }: ResultMetricsArgs, context: Context) =>
    runTask(context, metricsTask, { hits: (await source.upTo(k)).hits, k }),
  async beyondAccuracy(source: ResultSource, { k }: ResultMetricsArgs, context: Context) {
    const { rankings } = await source.upTo(k);
    return runTask(context, beyondAccuracyTask, { testSet: source.testSet, rankings, k });
  },
  async breakdown(source: ResultSource, { by, bins, k }: ResultBreakdownArgs, context: Context) {
    const findings = { ...source.evaluation.findings, results: [await source.upTo(k)] };
    const groups = await runTask(context, groupsTask, { findings, by, bins });
    return groups.map(async ({ name, findings: { posts, results } }) => ({
      group: name,
      testPosts: posts.user.length,
      metrics: await runTask(context, metricsTask, { hits: results[0].hits, k }),
    }));
  },
  async interval(source: ResultSource, args: ResultIntervalArgs, context: Context) {
    const input = { users: source.testSet.tests.user, ...measureOf(args), ...inferenceOf(args) };
    const { label, hits } = await source.upTo(args.k);
    return runTask(context, intervalTask, { ...input, method: { label, repeats: [{ hits }] } });
  },
  posts: (source: ResultSource, page: ResultPostsArgs) =>
    positions(source.testSet.tests.user.length, page).map((test) => ({ ...source, test })),
} satisfies Resolvers["ExternalResult"];

export const resultResolvers: Resolvers = {
  RecommenderResult: {
    ...resultFields,
    async calibration(source, { k }, context) {
      const { rankings } = await source.upTo(k);
      return runTask(context, calibrationTask, { testSet: source.testSet, rankings, k });
    },
    seconds: ({ trainingSeconds, predictionSeconds }) => trainingSeconds + predictionSeconds,
  },
  ExternalResult: resultFields,
  PostResult: {
    post: ({ testSet, test }) => splitPost(testSet.training.vocabulary, testSet.tests, test),
    historyLength: ({ testSet, test }) => testSet.historyLengths[test],
    resourcePosts: ({ testSet, test }) => testSet.resourcePosts[test],
    laterPosts: ({ testSet, test }) => testSet.laterPosts[test],
    async recommended(source, { k }) {
      const { rankings } = await source.upTo(k);
      return tagNamesOf(source.testSet, rankings, topOf(rankings, source.test, k));
    },
    metrics: async (source, { k }) =>
      metricsOfPost(source.testSet, (await source.upTo(k)).rankings, source.test, k),
  },
  Split: {
    trainingPosts: ({ training }) => training.posts.user.length,
    testPosts: ({ tests }) => tests.user.length,
    tiedTestPosts: ({ isTied }) => isTied.reduce((sum, tied) => sum + tied, 0),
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
