import type { MetricName } from "../../basics/ranking-metrics.ts";
import type { Outcome } from "../../evaluation/outcome.ts";
import type { Protocol } from "../../evaluation/protocol.ts";
import type { Measure } from "../../evaluation/significance.ts";

const METRIC_TITLES: Record<MetricName, string> = {
  precision: "P",
  recall: "R",
  f1: "F1",
  mrr: "MRR",
  mrrAllTags: "MRR-all",
  map: "MAP",
  ndcg: "nDCG",
};

export function titleOf({ metric, k }: { metric: MetricName; k?: Measure["k"] }): string {
  return k === undefined ? METRIC_TITLES[metric] : `${METRIC_TITLES[metric]}@${k}`;
}

export function datasetTitle({ dataset, isSimulated }: Outcome): string {
  return isSimulated ? `${dataset} (simulated)` : dataset;
}

/** Says what a table shows, on which data and under which protocol. */
export function captionOf(subject: string, outcome: Outcome): string {
  const { training, tests } = outcome.testSet;
  const sizes = `${count(tests.user.length)} test posts, ${count(training.posts.user.length)} training posts`;
  return `${subject} on ${datasetTitle(outcome)}: ${describe(outcome.plan.protocol)}; ${sizes}.`;
}

/** What a reader must know before trusting the figures. */
export function caveatsOf({ testSet, results, external }: Outcome): string[] {
  const { tests, laterPosts } = testSet;
  const exposed = laterPosts.filter((posts) => posts > 0);
  const later =
    `For ${count(exposed.length)} of ${count(tests.user.length)} test posts, training holds later ` +
    `posts on the same resource (${count(exposed.reduce((sum, posts) => sum + posts, 0))} in all).`;
  const incomplete = external.filter(({ missingLists }) => missingLists > 0);
  const surplus = external.filter(({ unusedLists }) => unusedLists > 0);
  return [
    ...(exposed.length > 0 ? [later] : []),
    ...results.flatMap(({ label, notice }) => (notice ? `${label}: ${notice}` : [])),
    ...incomplete.map(
      ({ label, missingLists }) =>
        `${label} has no list for ${count(missingLists)} test posts, which score 0.`,
    ),
    ...surplus.map(
      ({ label, unusedLists }) =>
        `${label} has ${count(unusedLists)} lists for users who are not tested.`,
    ),
  ];
}

export function percent(share: number): string {
  return `${Number((100 * share).toPrecision(10))} %`;
}

function describe({ sample, core, split, testShare, cutAt, minUserPosts }: Protocol): string {
  const latest = `the latest ${percent(testShare ?? 0)}`;
  const splits = {
    LEAVE_LAST_OUT: "leave last out",
    PER_USER_SHARE: `${latest} of each user's posts held out`,
    TIME_CUT:
      cutAt === null
        ? `time cut before ${latest} of posts`
        : `time cut at ${new Date(cutAt * 1000).toISOString()}`,
  };
  return [
    sample && `${percent(sample.share)} of users (seed ${sample.seed})`,
    core > 1 && `${core}-core`,
    splits[split],
    minUserPosts > (split === "TIME_CUT" ? 1 : 2) && `users with at least ${minUserPosts} posts`,
  ]
    .filter(Boolean)
    .join(", ");
}

function count(value: number): string {
  return value.toLocaleString("en");
}
