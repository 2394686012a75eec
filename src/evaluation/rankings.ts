import { shared } from "../basics/shared-arrays.ts";
import type { PostColumns } from "../folksonomy/columns.ts";
import { Folksonomy } from "../folksonomy/folksonomy.ts";
import { Names, UNKNOWN } from "../folksonomy/names.ts";
import type { Algorithm, TagRequest } from "../recommenders/algorithm.ts";
import { Recommender } from "../recommenders/recommender.ts";
import type { GivenSettings } from "../recommenders/settings.ts";
import type { TestSet } from "./test-set.ts";

export const DEFAULT_DEPTH = 10;

/** One recommender's answers to a test set. */
export interface Rankings {
  readonly depth: number;
  /** `depth` tags for each test post, best first. A short list ends in `UNKNOWN`s. */
  readonly tags: Int32Array;
  /** Predicted tags that the data set does not have. Their ids follow those of its own tags. */
  readonly foreignTags?: readonly string[];
}

/** What a recommender may know about test posts: everything but their tags. */
export type Questions = Pick<PostColumns, "user" | "resource" | "time">;

export function emptyRankings(testPosts: number, depth: number): Rankings {
  return { depth, tags: shared(Int32Array, testPosts * depth).fill(UNKNOWN) };
}

/** Trains an algorithm on the training posts and asks it about each test post, on this thread. */
export function rankTests(
  { training, tests }: TestSet,
  algorithm: Algorithm,
  settings: GivenSettings = {},
  depth: number = DEFAULT_DEPTH,
): Rankings {
  const recommender = Recommender.train(algorithm, new Folksonomy(training), settings);
  return { depth, tags: recommender.rankAll(requestsOf(tests, 0, tests.user.length), depth) };
}

export function requestsOf(questions: Questions, start: number, end: number): TagRequest[] {
  return Array.from(questions.user.subarray(start, end), (user, index) => ({
    user,
    resource: questions.resource[start + index],
    time: questions.time[start + index],
  }));
}

/** The first k tags for one test post, or fewer. */
export function topOf({ depth, tags }: Rankings, test: number, k: number = depth): Int32Array {
  const list = tags.subarray(test * depth, test * depth + Math.min(k, depth));
  const end = list.indexOf(UNKNOWN);
  return end < 0 ? list : list.subarray(0, end);
}

export function tagNamesOf({ training }: TestSet, rankings: Rankings, tags: Int32Array): string[] {
  const names = new Names(training.vocabulary.tags);
  return Array.from(tags, (tag) => rankings.foreignTags?.[tag - names.size] ?? names.nameOf(tag));
}
