import type { Folksonomy } from "../../../folksonomy/folksonomy.ts";

export const DIMENSIONS = 32;
const LAST_POSTS = 3;
/** The weights of the user's last post and of all the resource's posts, beside 1 for the user. */
const [LAST_POST_WEIGHT, RESOURCE_WEIGHT] = [0.7, 2];

/**
 * A tag's score is its bias plus the product of its vector with a sum of cues: the user, the tags
 * of their last posts, and the tags that others gave the resource.
 */
export interface Embeddings {
  /** By id: its row, or −1. Rows are in order of appearance, whatever the ids. */
  readonly rowOfUser: Int32Array;
  readonly rowOfTag: Int32Array;
  /** A vector for each tag on a resource, then for each tag in a last post, then for each user. */
  readonly cues: Float32Array;
  readonly tags: Float32Array;
  readonly biases: Float32Array;
}

/** The cues of one request. Users and tags that are newer than the embeddings say nothing. */
export class CueSum {
  readonly vector = new Float64Array(DIMENSIONS);
  /** The first `size` are the cues in the sum. */
  readonly rows: number[] = [];
  readonly weights: number[] = [];
  size: number = 0;
  private readonly folksonomy: Folksonomy;
  private readonly model: Embeddings;

  constructor(folksonomy: Folksonomy, model: Embeddings) {
    this.folksonomy = folksonomy;
    this.model = model;
  }

  /** `history` is oldest first, and `others` are a sample of the resource's `otherCount` posts. */
  setTo(user: number, history: Int32Array, others: readonly number[], otherCount: number): void {
    const { rowOfUser, biases } = this.model;
    this.size = 0;
    this.vector.fill(0);
    if (history.length > 0 && rowOfUser[user] >= 0)
      this.add(2 * biases.length + rowOfUser[user], 1);
    for (let back = 1; back <= Math.min(LAST_POSTS, history.length); back++) {
      this.addPost(history[history.length - back], biases.length, LAST_POST_WEIGHT / back);
    }
    const certainty = otherCount / (otherCount + 1);
    for (const post of others) this.addPost(post, 0, (RESOURCE_WEIGHT * certainty) / others.length);
  }

  scoreOf(tagRow: number): number {
    const { tags, biases } = this.model;
    const { vector } = this;
    let score = biases[tagRow];
    for (let axis = 0; axis < DIMENSIONS; axis++)
      score += vector[axis] * tags[tagRow * DIMENSIONS + axis];
    return score;
  }

  private addPost(post: number, firstRow: number, weight: number): void {
    const { offsets, values: tags } = this.folksonomy.posts.tags;
    const each = weight / Math.sqrt(offsets[post + 1] - offsets[post]);
    for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
      const row = this.model.rowOfTag[tags[entry]];
      if (row >= 0) this.add(firstRow + row, each);
    }
  }

  private add(row: number, weight: number): void {
    const {
      vector,
      model: { cues },
    } = this;
    this.rows[this.size] = row;
    this.weights[this.size++] = weight;
    for (let axis = 0; axis < DIMENSIONS; axis++)
      vector[axis] += weight * cues[row * DIMENSIONS + axis];
  }
}
