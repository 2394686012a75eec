import { pick, pickRows } from "../basics/pick.ts";
import type { SettingValues } from "../recommenders/settings.ts";
import type { Hits, Measure } from "./hits.ts";
import type { Protocol } from "./protocol.ts";
import type { Trial } from "./search.ts";

/**
 * What an evaluation found: enough for every mean, interval and test, and with no name of a user,
 * tag or resource. It is what a run stores.
 */
export interface Findings {
  readonly dataset: string;
  readonly isSimulated: boolean;
  readonly protocol: Protocol;
  /** What the search maximised, if there was one. */
  readonly searchedBy: Measure | null;
  /** The length of the lists. */
  readonly depth: number;
  readonly trainingPosts: number;
  readonly posts: TestPosts;
  readonly results: readonly ScoredResult[];
  /** What a reader must know about findings that were put together from several runs. */
  readonly notice?: string;
}

/** Columns by test post. `TestSet` explains the counts. */
export interface TestPosts {
  /** A number that is the same for all posts of one user. */
  readonly user: Int32Array;
  readonly historyLengths: Int32Array;
  readonly resourcePosts: Int32Array;
  readonly laterPosts: Int32Array;
  readonly isTied: Int32Array;
}

/** How one recommender, or one file of predictions, did with one seed. */
export interface ScoredResult {
  readonly label: string;
  /** The label without the seed. Results that share it are repeats of one method. */
  readonly method: string;
  readonly seed: number | null;
  readonly hits: Hits;
  /** Whether every list is empty. */
  readonly isEmpty: boolean;
  /** What a reader should know, such as that the algorithm fell back to a simpler one. */
  readonly notice?: string;
  /** Only for Folkscope's recommenders. */
  readonly costs?: Costs;
  /** What the search tried and chose. Both are empty if none of its settings was searched. */
  readonly trials?: readonly Trial[];
  readonly chosen?: SettingValues;
  /** Only for predictions: test posts with no list, and lists for users who are not tested. */
  readonly missingLists?: number;
  readonly unusedLists?: number;
}

/** A model that recommenders share counts in full for each of them. The search does not count. */
export interface Costs {
  readonly trainingSeconds: number;
  readonly predictionSeconds: number;
  /** The size of the trained models. */
  readonly modelBytes: number;
  /** The most that one thread's memory was seen to grow by, in training or prediction. */
  readonly workingBytes: number;
}

export type Facts = Omit<Findings, "posts" | "results">;

/** The findings without their columns by test post, and without anything else that an `Outcome` holds. */
export function factsOf(findings: Findings): Facts {
  const { dataset, isSimulated, protocol, searchedBy, depth, trainingPosts, notice } = findings;
  return { dataset, isSimulated, protocol, searchedBy, depth, trainingPosts, notice };
}

/** The findings for only these test posts, in this order. */
export function findingsFor(findings: Findings, tests: Int32Array): Findings {
  const { user, historyLengths, resourcePosts, laterPosts, isTied } = findings.posts;
  return {
    ...factsOf(findings),
    posts: {
      user: pick(user, tests),
      historyLengths: pick(historyLengths, tests),
      resourcePosts: pick(resourcePosts, tests),
      laterPosts: pick(laterPosts, tests),
      isTied: pick(isTied, tests),
    },
    results: findings.results.map((result) => ({ ...result, hits: hitsFor(result.hits, tests) })),
  };
}

export function hitsFor({ ranks, wanted }: Hits, tests: Int32Array): Hits {
  return { ranks: pickRows(ranks, tests), wanted: pick(wanted, tests) };
}
