import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { TagScores } from "../tag-scores.ts";
import { topTags } from "../top-tags.ts";

/** One number for each candidate. */
export type Column = Float64Array;

/** The few tags that are worth describing to the trees in one request. */
export class Candidates {
  readonly tags: number[] = [];
  private readonly folksonomy: Folksonomy;
  /** By tag: its index among the candidates, plus one. */
  private readonly places: TagScores;

  constructor(folksonomy: Folksonomy) {
    this.folksonomy = folksonomy;
    this.places = new TagScores(folksonomy.tags.size);
  }

  clear(): void {
    this.tags.length = 0;
    this.places.clear();
  }

  add(tags: Iterable<number>): void {
    for (const tag of tags) if (!this.places.has(tag)) this.places.add(tag, this.tags.push(tag));
  }

  addBest(scores: TagScores, count: number): void {
    const best = new Int32Array(Math.min(count, scores.size));
    this.add(best.subarray(0, topTags(this.folksonomy, scores, best)));
  }

  /** −1 for a tag that is no candidate. */
  indexOf(tag: number): number {
    return this.places.values[tag] - 1;
  }

  column(value: number): Column {
    return new Float64Array(this.tags.length).fill(value);
  }

  map(valueOf: (tag: number, index: number) => number): Column {
    const column = new Float64Array(this.tags.length);
    for (let index = 0; index < column.length; index++) {
      column[index] = valueOf(this.tags[index], index);
    }
    return column;
  }

  read({ values }: TagScores): Column {
    return this.map((tag) => values[tag]);
  }
}
