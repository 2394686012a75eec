import { forEachBatchOfValues } from "../basics/pick.ts";
import type { Rows } from "../basics/rows.ts";

const MIN_ROWS_TO_BATCH = 16;

/** Scores of a few tags among many. Every operation takes time in proportion to the few. */
export class TagScores {
  /** By tag; 0 for a tag that has no score. */
  readonly values: Float64Array;
  /** The first `size` are the tags that have a score, in the order they got it. */
  readonly tags: Int32Array;
  size: number = 0;
  private readonly isScored: Uint8Array;

  constructor(tagCount: number) {
    this.values = new Float64Array(tagCount);
    this.tags = new Int32Array(tagCount);
    this.isScored = new Uint8Array(tagCount);
  }

  static bytesFor(tagCount: number): number {
    return (8 + 4 + 1) * tagCount;
  }

  has(tag: number): boolean {
    return this.isScored[tag] === 1;
  }

  add(tag: number, score: number): void {
    if (this.isScored[tag] === 0) {
      this.isScored[tag] = 1;
      this.tags[this.size++] = tag;
    }
    this.values[tag] += score;
  }

  /** Adds the same score to every tag in a row, such as the tags of a post. */
  addToRow({ offsets, values: tags }: Rows, row: number, score: number): void {
    for (let entry = offsets[row], end = offsets[row + 1]; entry < end; entry++) {
      this.add(tags[entry], score);
    }
  }

  /** The same for many rows, such as the posts of a tag. */
  addToRows(rows: Rows, indexes: Int32Array, score: number): void {
    if (indexes.length < MIN_ROWS_TO_BATCH) {
      for (let next = 0; next < indexes.length; next++) this.addToRow(rows, indexes[next], score);
      return;
    }
    forEachBatchOfValues(rows, indexes, (tags) => {
      for (let next = 0; next < tags.length; next++) this.add(tags[next], score);
    });
  }

  /** Adds each score above 0, as a share of their sum, to its tag. Returns the sum. */
  addShares(tags: Int32Array, scores: Float64Array): number {
    let sum = 0;
    for (let index = 0; index < tags.length; index++) sum += scores[index];
    for (let index = 0; index < tags.length; index++) {
      if (scores[index] > 0) this.add(tags[index], scores[index] / sum);
    }
    return sum;
  }

  addAll(other: TagScores, weight: number): void {
    for (let index = 0; index < other.size; index++) {
      this.add(other.tags[index], weight * other.values[other.tags[index]]);
    }
  }

  scale(factor: number): void {
    for (let index = 0; index < this.size; index++) this.values[this.tags[index]] *= factor;
  }

  sum(): number {
    let sum = 0;
    for (let index = 0; index < this.size; index++) sum += this.values[this.tags[index]];
    return sum;
  }

  /** Divides the scores by their sum, unless it is 0. Returns the sum. */
  share(): number {
    const { tags, values, size } = this;
    const sum = this.sum();
    if (sum > 0) for (let index = 0; index < size; index++) values[tags[index]] /= sum;
    return sum;
  }

  clear(): void {
    for (let index = 0; index < this.size; index++) {
      this.values[this.tags[index]] = 0;
      this.isScored[this.tags[index]] = 0;
    }
    this.size = 0;
  }
}
