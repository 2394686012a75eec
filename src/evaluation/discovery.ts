import { FolkscopeError } from "../basics/errors.ts";
import { ignoreProgress, type Progress } from "../basics/progress.ts";
import { meanMetrics, rankingMetrics, type Metrics } from "../basics/ranking-metrics.ts";
import { bootstrapSums, percentileInterval, type Interval } from "../basics/resampling.ts";
import { Folksonomy } from "../folksonomy/folksonomy.ts";
import { defaultTime } from "../recommenders/answer-query.ts";
import { DISCOVERY_METHODS, type DiscoveryMethod } from "../recommenders/discovery/discover.ts";
import { learnTopics } from "../recommenders/topics/learn-topics.ts";
import { DEFAULT_TOPIC_SETTINGS } from "../recommenders/topics/topic-model.ts";
import { discoveryCase, type DiscoveryTarget } from "./discovery-cases.ts";
import { BOOTSTRAP_SAMPLES, DEFAULT_INFERENCE } from "./significance.ts";
import { testSetOf } from "./test-set.ts";

export interface DiscoveryExperiment {
  readonly target: DiscoveryTarget;
  /** The latest share of all posts, which lie after the cut. */
  readonly testShare: number;
  readonly k: number;
  readonly decay: number;
  readonly topics: number;
  readonly seed: number;
}

export interface DiscoveryResult {
  readonly method: DiscoveryMethod;
  readonly metrics: Metrics;
  readonly ndcgInterval: Interval;
  /** A confidence interval for COGNITIVE's nDCG minus this method's, on the same users. */
  readonly cognitiveLead: Interval | null;
}

export interface DiscoveryEvaluation {
  /** The users who have posts before the cut, and something to be found after it. */
  readonly users: number;
  readonly results: readonly DiscoveryResult[];
}

/**
 * Asks each method about each user at a global time cut. Leave last out would not do: it keeps
 * other users' later posts, which tell what is about to become popular.
 */
export function evaluateDiscovery(
  folksonomy: Folksonomy,
  { target, testShare, k, decay, topics, seed }: DiscoveryExperiment,
  progress: Progress = ignoreProgress,
): DiscoveryEvaluation {
  const testSet = testSetOf(folksonomy, { split: "TIME_CUT", testShare, ties: "IMPORT_ORDER" });
  const training = new Folksonomy(testSet.training);
  const later = Folksonomy.of(training.data.vocabulary, testSet.tests);
  const question = discoveryCase(target, training, later, () =>
    learnTopics(training, "resource", { ...DEFAULT_TOPIC_SETTINGS, topics, seed }, progress),
  );
  const cases = [...new Set(later.posts.user)]
    .filter((user) => training.postsOfUser(user).length > 0)
    .map((user) => ({ user, wanted: question.wanted(user) }))
    .filter(({ wanted }) => wanted.length > 0);
  if (cases.length === 0) {
    throw new FolkscopeError(
      "INSUFFICIENT_DATA",
      `${target} cannot be evaluated: no user from before the time cut has a post after it that ` +
        "any method could have foreseen. Import more posts, or raise testShare.",
    );
  }

  const byMethod = DISCOVERY_METHODS.map((method) =>
    cases.map(({ user, wanted }, index) => {
      progress(`Asking ${method}`, index / cases.length);
      const request = { method, time: defaultTime(training.latestTime, Infinity), decay, first: k };
      const ranking = question.answer(user, request).map(({ id }) => id);
      return rankingMetrics(ranking, wanted, k);
    }),
  );
  return { users: cases.length, results: summarize(byMethod, seed) };
}

function summarize(byMethod: readonly Metrics[][], seed: number): DiscoveryResult[] {
  const columns = byMethod.map((all) => Float64Array.from(all, ({ ndcg }) => ndcg / all.length));
  const means = bootstrapSums(columns, BOOTSTRAP_SAMPLES, seed);
  const cognitive = means[DISCOVERY_METHODS.indexOf("COGNITIVE")];
  const intervalOf = (samples: Float64Array): Interval =>
    percentileInterval(samples, DEFAULT_INFERENCE.confidence);
  return DISCOVERY_METHODS.map((method, index) => ({
    method,
    metrics: meanMetrics(byMethod[index]),
    ndcgInterval: intervalOf(means[index]),
    cognitiveLead:
      method === "COGNITIVE"
        ? null
        : intervalOf(cognitive.map((mean, sample) => mean - means[index][sample])),
  }));
}
