import type { WeightedRows } from "../../basics/rows.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { Memory } from "../memory.ts";
import { currentMixture, trainedMixture } from "../topics/topic-mixture.ts";
import type { TopicMixture, TopicModel } from "../topics/topic-model.ts";

/** The topics of the resource that is being tagged, to compare those of other resources with. */
export class TopicCue {
  private readonly folksonomy: Folksonomy;
  private readonly model: TopicModel;
  /** By topic, scaled to length 1. */
  private readonly cue: Float64Array;
  private topics: Int32Array = new Int32Array(0);
  private readonly foldedIn = new Map<number, TopicMixture>();
  private readonly gathered = new WeakMap<Memory, WeightedRows<Float32Array>>();

  constructor(folksonomy: Folksonomy, model: TopicModel) {
    this.folksonomy = folksonomy;
    this.model = model;
    this.cue = new Float64Array(model.settings.topics);
  }

  get isEmpty(): boolean {
    return this.topics.length === 0;
  }

  setTo(resource: number): void {
    for (const topic of this.topics) this.cue[topic] = 0;
    const { topics, shares } = currentMixture(this.model, this.folksonomy, resource);
    const length = Math.sqrt(shares.reduce((sum, share) => sum + share * share, 0));
    topics.forEach((topic, index) => (this.cue[topic] = shares[index] / length));
    this.topics = topics;
  }

  /** The cosine with a resource's topics as trained, or as folded in if it is newer than the model. */
  similarityTo(resource: number): number {
    const { documentLengths, documentTopics } = this.model;
    if (resource < documentLengths.length && documentLengths[resource] > 0) {
      const { offsets, values, weights } = documentTopics;
      return this.cosine(values, weights, offsets[resource], offsets[resource + 1]);
    }
    const { topics, shares } = this.mixtureOf(resource);
    return this.cosine(topics, shares, 0, topics.length);
  }

  /** Writes the same for each post of a memory to `similarities`, which start as zeros. */
  similaritiesTo(memory: Memory, similarities: Float64Array): Float64Array {
    const { posts } = memory;
    if (this.isEmpty) return similarities;
    const rows = memory.isKept ? this.topicsOf(memory) : undefined;
    for (let position = 0; position < posts.length; position++) {
      similarities[position] = rows
        ? this.cosine(rows.values, rows.weights, rows.offsets[position], rows.offsets[position + 1])
        : this.similarityTo(this.folksonomy.posts.resource[posts[position]]);
    }
    return similarities;
  }

  /** A memory's posts' topics side by side, where they are quick to read. */
  private topicsOf(memory: Memory): WeightedRows<Float32Array> {
    let rows = this.gathered.get(memory);
    if (!rows) {
      const mixtures = Array.from(memory.posts, (post) =>
        this.mixtureOf(this.folksonomy.posts.resource[post]),
      );
      this.gathered.set(memory, (rows = sideBySide(mixtures)));
    }
    return rows;
  }

  private mixtureOf(resource: number): TopicMixture {
    if (this.model.documentLengths[resource] > 0) return trainedMixture(this.model, resource);
    let mixture = this.foldedIn.get(resource);
    if (!mixture) {
      mixture = currentMixture(this.model, this.folksonomy, resource);
      this.foldedIn.set(resource, mixture);
    }
    return mixture;
  }

  private cosine(topics: Int32Array, shares: Float32Array, start: number, end: number): number {
    let product = 0;
    let squares = 0;
    for (let entry = start; entry < end; entry++) {
      product += this.cue[topics[entry]] * shares[entry];
      squares += shares[entry] * shares[entry];
    }
    return product > 0 ? product / Math.sqrt(squares) : 0;
  }
}

function sideBySide(mixtures: readonly TopicMixture[]): WeightedRows<Float32Array> {
  const offsets = new Int32Array(mixtures.length + 1);
  mixtures.forEach(({ topics }, index) => (offsets[index + 1] = offsets[index] + topics.length));
  const values = new Int32Array(offsets[mixtures.length]);
  const weights = new Float32Array(values.length);
  mixtures.forEach(({ topics, shares }, index) => {
    values.set(topics, offsets[index]);
    weights.set(shares, offsets[index]);
  });
  return { offsets, values, weights };
}
