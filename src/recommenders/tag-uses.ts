import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { TagScores } from "./tag-scores.ts";

/** How often, and where first and last, each tag stands in one history. Reused for the next. */
export class TagUses {
  /** n(t,u). The other fields hold only for the tags that are counted here. */
  readonly counts: TagScores;
  /** By tag: positions in the history. */
  readonly first: Int32Array;
  readonly last: Int32Array;
  history: Int32Array = new Int32Array(0);
  private readonly folksonomy: Folksonomy;

  constructor(folksonomy: Folksonomy) {
    this.folksonomy = folksonomy;
    this.counts = new TagScores(folksonomy.tags.size);
    this.first = new Int32Array(folksonomy.tags.size);
    this.last = new Int32Array(folksonomy.tags.size);
  }

  read(history: Int32Array): void {
    const { counts, first, last } = this;
    const { offsets, values: tags } = this.folksonomy.posts.tags;
    this.history = history;
    counts.clear();
    for (let position = 0; position < history.length; position++) {
      const post = history[position];
      for (let entry = offsets[post], end = offsets[post + 1]; entry < end; entry++) {
        const tag = tags[entry];
        if (!counts.has(tag)) first[tag] = position;
        last[tag] = position;
        counts.add(tag, 1);
      }
    }
  }

  lastPost(tag: number): number {
    return this.history[this.last[tag]];
  }

  /** Seconds from the tag's last use until `time`. */
  age(tag: number, time: number): number {
    return time - this.folksonomy.posts.time[this.lastPost(tag)];
  }
}
