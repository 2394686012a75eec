import type { Rows } from "../../basics/rows.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { TagScores } from "../tag-scores.ts";
import type { TagRows } from "../top-tag-rows.ts";

/** Tags that describe a resource or a user, to compare others with by their cosine. */
export class TagProfile {
  private readonly folksonomy: Folksonomy;
  /** Scaled to length 1. */
  private readonly unit: TagScores;

  constructor(folksonomy: Folksonomy) {
    this.folksonomy = folksonomy;
    this.unit = new TagScores(folksonomy.tags.size);
  }

  setTo(scores: TagScores): void {
    const length = this.lengthOf(scores);
    this.unit.clear();
    if (length > 0) this.unit.addAll(scores, 1 / length);
  }

  valueOf(tag: number): number {
    return this.unit.values[tag];
  }

  cosine(scores: TagScores): number {
    const { tags, values, size } = scores;
    let product = 0;
    for (let index = 0; index < size; index++) {
      const tag = tags[index];
      if (this.unit.has(tag)) product += values[tag] * this.unit.values[tag] * this.weightOf(tag);
    }
    return product && product / this.lengthOf(scores);
  }

  /** With one row of tags, such as a post. A row that the rows do not have gives 0. */
  cosineOfRow(rows: Rows & Partial<TagRows>, row: number): number {
    const { offsets, values: tags, weights } = rows;
    if (row + 1 >= offsets.length) return 0;
    let product = 0;
    let squares = 0;
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
      const value = weights ? weights[entry] : 1;
      const weighted = value * this.weightOf(tags[entry]);
      product += weighted * this.unit.values[tags[entry]];
      squares += weighted * value;
    }
    return product && product / Math.sqrt(squares);
  }

  /** A rare tag says more about what two things have in common. */
  private weightOf(tag: number): number {
    return 1 / Math.sqrt(this.folksonomy.tagCounts[tag] + 1);
  }

  private lengthOf({ tags, values, size }: TagScores): number {
    let squares = 0;
    for (let index = 0; index < size; index++) {
      squares += values[tags[index]] * values[tags[index]] * this.weightOf(tags[index]);
    }
    return Math.sqrt(squares);
  }
}
