import { shared } from "../basics/shared-arrays.ts";
import type { PostColumns } from "../folksonomy/columns.ts";
import { Folksonomy } from "../folksonomy/folksonomy.ts";
import { Names, UNKNOWN } from "../folksonomy/names.ts";
import type { Algorithm, TagRequest } from "../recommenders/algorithm.ts";
import { Recommender } from "../recommenders/recommender.ts";
import type { GivenSettings } from "../recommenders/settings.ts";
import type { TestSet } from "./test-set.ts";
import { textOfTest, textsOfRange, type TestTexts } from "./test-texts.ts";

export const DEFAULT_DEPTH = 10;

/** One recommender's answers to a test set. */
export interface Rankings {
  readonly depth: number;
  /** `depth` tags for each test post, best first. A short list ends in `UNKNOWN`s. */
  readonly tags: Int32Array;
  /** For each of `tags`, the chance that it is right. All are 0 if the recommender could not learn them. */
  readonly probabilities?: Float32Array;
  /** Predicted tags that the data set does not have. Their ids follow those of its own tags. */
  readonly foreignTags?: readonly string[];
}

/** What a recommender may know about test posts: everything but their tags. */
export interface Questions extends Pick<PostColumns, "user" | "resource" | "time"> {
  readonly texts: TestTexts;
}

export function questionsOf({ tests, texts }: TestSet, start: number, end: number): Questions {
  return {
    user: tests.user.subarray(start, end),
    resource: tests.resource.subarray(start, end),
    time: tests.time.subarray(start, end),
    texts: textsOfRange(texts, start, end),
  };
}

export function emptyRankings(
  testPosts: number,
  depth: number,
  hasProbabilities: boolean = false,
): Rankings {
  const tags = shared(Int32Array, testPosts * depth).fill(UNKNOWN);
  return hasProbabilities
    ? { depth, tags, probabilities: shared(Float32Array, tags.length) }
    : { depth, tags };
}

/** Writes the recommender's answers to the questions from `start` up to `end` into the rankings. */
export function answerQuestions(
  recommender: Recommender,
  questions: Questions,
  { depth, tags, probabilities }: Rankings,
  [start, end]: readonly [number, number],
): void {
  const requests = requestsOf(questions, start, end);
  tags.set(
    recommender.rankAll(requests, depth, probabilities?.subarray(start * depth)),
    start * depth,
  );
}

/** Trains an algorithm on the training posts and asks it about each test post, on this thread. */
export function rankTests(
  testSet: TestSet,
  algorithm: Algorithm,
  settings: GivenSettings = {},
  depth: number = DEFAULT_DEPTH,
): Rankings {
  const recommender = Recommender.train(algorithm, new Folksonomy(testSet.training), settings);
  const count = testSet.tests.user.length;
  const rankings = emptyRankings(count, depth, recommender.hasProbabilities);
  answerQuestions(recommender, questionsOf(testSet, 0, count), rankings, [0, count]);
  return rankings;
}

export function requestsOf(questions: Questions, start: number, end: number): TagRequest[] {
  return Array.from(questions.user.subarray(start, end), (user, index) => ({
    user,
    resource: questions.resource[start + index],
    time: questions.time[start + index],
    content: textOfTest(questions.texts, start + index),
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
