import type { WeightedRows } from "../../basics/rows.ts";

export interface TopicSettings {
  readonly topics: number;
  /** α: the Dirichlet prior of each topic in a document. */
  readonly topicPrior: number;
  /** β: the Dirichlet prior of each tag in a topic. */
  readonly tagPrior: number;
  /** How often Gibbs sampling visits every tag assignment. */
  readonly sweeps: number;
  readonly seed: number;
}

export const DEFAULT_TOPIC_SETTINGS: TopicSettings = {
  topics: 1000,
  topicPrior: 0.05,
  tagPrior: 0.001,
  sweeps: 60,
  seed: 1,
};

/** Whose tag assignments make up one document. */
export type DocumentKind = "resource" | "user";

/** Latent Dirichlet allocation (Blei, Ng and Jordan 2003) as plain shared arrays. */
export interface TopicModel {
  readonly settings: TopicSettings;
  readonly documentKind: DocumentKind;
  /** By document: its topics, with the share of its assignments that each has. */
  readonly documentTopics: WeightedRows<Float32Array>;
  /** By document: how many assignments it had in training. */
  readonly documentLengths: Int32Array;
  /** By tag: its topics, with the number of its assignments that each has, n(t,z). */
  readonly tagTopics: WeightedRows<Float32Array>;
  /** By topic: its number of assignments, n(z). */
  readonly topicSizes: Float64Array;
  /** The number of tags that had posts in training. */
  readonly vocabularySize: number;
}

/** The topics of one document, with shares that sum to 1. Empty if nothing is known about it. */
export interface TopicMixture {
  readonly topics: Int32Array;
  readonly shares: Float32Array;
}
