import type { Progress } from "../basics/progress.ts";
import type { FolksonomyCounts } from "../folksonomy/counts.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import type { ScorePart } from "./score-part.ts";
import type { SettingRules, SettingValues } from "./settings.ts";
import type { TagScores } from "./tag-scores.ts";

/** A post's title and description. Either may be empty. */
export interface PostText {
  readonly title: string;
  readonly description: string;
}

/** A user is about to tag a resource. Either id may be `UNKNOWN`, or have no posts. */
export interface TagRequest {
  readonly user: number;
  readonly resource: number;
  /** Seconds since 1970. The user's later posts are not part of their history. */
  readonly time: number;
  /** The text to be tagged, in place of the stored title and description. */
  readonly content?: PostText;
}

/**
 * Scores tags on one folksonomy, on one thread. A request's scores must not depend on the requests
 * before or beside it, so that any split of them over threads gives the same digits.
 */
export interface Scorer {
  /** Adds to `scores`, which are empty. Tags that cannot be among the best `depth` may be left out. */
  score(request: TagRequest, scores: TagScores, depth: number): void;
  /** Announces the requests that are scored next, in order, for scorers that do many in one pass. */
  expect?(requests: readonly TagRequest[]): void;
  /** The parts that add up to a tag's score in the request that was scored last. */
  explain?(request: TagRequest, tag: number): ScorePart[];
  /** What speaks for a tag in that request, the weightiest first, if its parts do not say it well. */
  reasons?(request: TagRequest, tag: number): string[];
  /** The chance that the user gives a tag with this score. It rises with the score. */
  probabilityOf?(score: number): number;
}

/**
 * Learns a model: plain data of numbers, strings, arrays, objects and `shared` typed arrays. Its
 * kind and settings identify it, so algorithms that name the same trainer share one model.
 */
export interface Trainer<Setting extends string = string, Model = unknown> {
  /** Such as "resource-topics". */
  readonly kind: string;
  /** Only those that change the model. */
  readonly settings: SettingRules<Setting>;
  train(folksonomy: Folksonomy, settings: SettingValues<Setting>, progress: Progress): Model;
  /** About the most memory that `train` takes, the model included. */
  peakBytes(counts: FolksonomyCounts, settings: SettingValues<Setting>): number;
}

export type Models = Readonly<Record<string, unknown>>;

export interface Algorithm<Setting extends string = string, Trained = Models> {
  readonly name: string;
  /** Includes the settings of its trainers. */
  readonly settings: SettingRules<Setting>;
  readonly trainers?: { readonly [Part in keyof Trained]: Trainer<string, Trained[Part]> };
  readonly needsTimes?: boolean;
  /** Whether it reads titles and descriptions. */
  readonly readsText?: boolean;
  /** Whether its scorer has `probabilityOf`, given enough data to learn from. */
  readonly hasProbabilities?: boolean;
  /** Whether tags with a score of zero or less still rank. */
  readonly hasSignedScores?: boolean;
  /**
   * Runs for each new version of a data set, so costly indexes should be `memoized`. The models may
   * come from an older version: its ids still hold, but it had fewer users, tags and resources, and
   * other post numbers.
   */
  scorer(folksonomy: Folksonomy, settings: SettingValues<Setting>, models: Trained): Scorer;
  /** About the most memory that the scorer's indexes take on one thread, if it has large ones. */
  scorerBytes?(counts: FolksonomyCounts, settings: SettingValues<Setting>): number;
  /** What users should know about how the models came out, if anything. */
  notice?(models: Trained): string | undefined;
}

/** Infers the types of the settings and models for `scorer`. */
export function defineAlgorithm<Setting extends string, Trained = Models>(
  algorithm: Algorithm<Setting, Trained>,
): Algorithm {
  return algorithm as Algorithm;
}

/** Infers the types of the settings and the model. */
export function defineTrainer<Setting extends string, Model>(
  trainer: Trainer<Setting, Model>,
): Trainer<Setting, Model> {
  return trainer;
}
