import { reusable } from "../../basics/reusable.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { UserHistory } from "../user-history.ts";
import { currentMixture } from "../topics/topic-mixture.ts";
import type { TopicMixture, TopicModel } from "../topics/topic-model.ts";

/** By position in a history: where the trained topics of the post's resource are, if it has any. */
interface PostTopics {
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly values: Int32Array;
  readonly weights: Float32Array;
}

/** The topics of the resource that is being tagged, to compare those of other resources with. */
export class TopicCue {
  private readonly folksonomy: Folksonomy;
  private readonly model: TopicModel;
  /** By topic, scaled to length 1. */
  private readonly cue: Float64Array;
  private topics: Int32Array = new Int32Array(0);
  private readonly foldedIn = new Map<number, TopicMixture>();
  private readonly gathered = new WeakMap<UserHistory, PostTopics>();
  private readonly bounds = reusable(Int32Array);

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
    const { offsets, values, weights } = this.model.documentTopics;
    if (resource + 1 < offsets.length && offsets[resource] < offsets[resource + 1]) {
      return this.cosine(values, weights, offsets[resource], offsets[resource + 1]);
    }
    let mixture = this.foldedIn.get(resource);
    if (!mixture) {
      mixture = currentMixture(this.model, this.folksonomy, resource);
      this.foldedIn.set(resource, mixture);
    }
    return this.cosine(mixture.topics, mixture.shares, 0, mixture.topics.length);
  }

  /** Writes the same for each post of a history to `similarities`, which start as zeros. */
  similaritiesTo(history: UserHistory, similarities: Float64Array): Float64Array {
    if (this.isEmpty) return similarities;
    const { starts, ends, values, weights } = this.topicsOf(history);
    for (let position = 0; position < similarities.length; position++) {
      similarities[position] =
        starts[position] < ends[position]
          ? this.cosine(values, weights, starts[position], ends[position])
          : this.similarityTo(this.folksonomy.posts.resource[history.posts[position]]);
    }
    return similarities;
  }

  /** Reads from all over memory are done in loops of their own, so that the processor overlaps them. */
  private topicsOf(history: UserHistory): PostTopics {
    const known = this.gathered.get(history);
    if (known) return known;
    const { posts } = history;
    const { resource: resources } = this.folksonomy.posts;
    const { offsets, values, weights } = this.model.documentTopics;
    const bounds = this.bounds(2 * posts.length);
    const [starts, ends] = [bounds.subarray(0, posts.length), bounds.subarray(posts.length)];
    for (let position = 0; position < posts.length; position++)
      starts[position] = resources[posts[position]];
    for (let position = 0; position < posts.length; position++) {
      const resource = starts[position];
      if (resource + 1 >= offsets.length) continue;
      starts[position] = offsets[resource];
      ends[position] = offsets[resource + 1];
    }
    const topics = { starts, ends, values, weights };
    if (history.isKept) this.gathered.set(history, sideBySide(topics));
    return this.gathered.get(history) ?? topics;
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

/** A copy whose rows follow one another, where they are quick to read. */
function sideBySide(from: PostTopics): PostTopics {
  const { starts, ends } = from;
  const offsets = new Int32Array(starts.length + 1);
  for (let position = 0; position < starts.length; position++) {
    offsets[position + 1] = offsets[position] + Math.max(0, ends[position] - starts[position]);
  }
  const values = new Int32Array(offsets[starts.length]);
  const weights = new Float32Array(values.length);
  for (let position = 0, copy = 0; position < starts.length; position++) {
    for (let entry = starts[position]; entry < ends[position]; entry++, copy++) {
      values[copy] = from.values[entry];
      weights[copy] = from.weights[entry];
    }
  }
  return { starts: offsets, ends: offsets.subarray(1), values, weights };
}
