import { meanMetrics, type Metrics } from "../basics/ranking-metrics.ts";
import { metricsByPost } from "./accuracy.ts";
import type { Rankings } from "./rankings.ts";
import type { TestSet } from "./test-set.ts";

/** Groups of test posts by a count: each has a name and the smallest count that belongs to it. */
const GROUPINGS = {
  HISTORY_LENGTH: {
    countedIn: "historyLengths",
    from: { "new user": 0, "1–4 posts": 1, "5–19 posts": 5, "20–99 posts": 20, "100+ posts": 100 },
  },
  RESOURCE: { countedIn: "resourcePosts", from: { "new resource": 0, "known resource": 1 } },
  LATER_POSTS: { countedIn: "laterPosts", from: { "no later posts": 0, "later posts": 1 } },
} as const;

export type Grouping = keyof typeof GROUPINGS;

export interface GroupResult {
  readonly group: string;
  readonly testPosts: number;
  readonly metrics: Metrics;
}

/** The means within each group that has test posts. */
export function breakdown(
  testSet: TestSet,
  rankings: Rankings,
  grouping: Grouping,
  k: number,
): GroupResult[] {
  const { countedIn, from } = GROUPINGS[grouping];
  const counts = testSet[countedIn];
  const byPost = metricsByPost(testSet, rankings, k);
  return Object.entries<number>(from).flatMap(([group, least], index, groups) => {
    const limit = groups[index + 1]?.[1] ?? Infinity;
    const members = byPost.filter((_, test) => counts[test] >= least && counts[test] < limit);
    return members.length > 0
      ? { group, testPosts: members.length, metrics: meanMetrics(members) }
      : [];
  });
}
