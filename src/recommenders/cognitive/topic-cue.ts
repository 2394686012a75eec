import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { currentMixture } from "../topics/topic-mixture.ts";
import type { TopicMixture, TopicModel } from "../topics/topic-model.ts";

/** The topics of the resource that is being tagged, to compare those of other resources with. */
export class TopicCue {
  private readonly folksonomy: Folksonomy;
  private readonly model: TopicModel;
  /** By topic, scaled to length 1. */
  private readonly cue: Float64Array;
  private topics: Int32Array = new Int32Array(0);
  private readonly foldedIn = new Map<number, TopicMixture>();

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
    let mixture = this.foldedIn.get(resource);
    if (!mixture) {
      this.foldedIn.set(
        resource,
        (mixture = currentMixture(this.model, this.folksonomy, resource)),
      );
    }
    return this.cosine(mixture.topics, mixture.shares, 0, mixture.topics.length);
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
