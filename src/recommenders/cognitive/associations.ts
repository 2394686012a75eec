import { LRUCache } from "lru-cache";
import { memoized } from "../../basics/memoized.ts";
import { scramble } from "../../basics/random.ts";
import { forEachCompanion } from "../../folksonomy/cooccurrence.ts";
import { countsOf, type FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { TagScores } from "../tag-scores.ts";

/** The companions of a tag with fewer posts are counted again each time. */
const MIN_POSTS_TO_KEEP = 16;
/** Looking a tag up in a table takes about as long as reading this much of the table in order. */
const WORDS_PER_LOOKUP = 16;

/** Frequent tags have more companions in a larger data set, so their tables get more room. */
function maxKeptBytes({ assignments }: FolksonomyCounts): number {
  return Math.max(2 ** 26, 8 * assignments);
}

/** The tables, and the posts by tag that they are counted from. */
export function associationsBytes(counts: FolksonomyCounts): number {
  return Math.min(maxKeptBytes(counts), 64 * counts.assignments) + 4 * counts.assignments;
}

/** How strongly tags go together: the Jaccard coefficient J of their sets of posts. */
class Associations {
  private readonly folksonomy: Folksonomy;
  /** For frequent tags, an open-addressing table of pairs: a companion and their posts in common. */
  private readonly tables: LRUCache<number, Int32Array>;

  constructor(folksonomy: Folksonomy) {
    this.folksonomy = folksonomy;
    this.tables = new LRUCache({
      maxSize: maxKeptBytes(countsOf(folksonomy)),
      sizeCalculation: (table) => table.byteLength,
    });
  }

  /** Adds weight · J(cue, t) to each tag t that already has a score. */
  spread(cue: number, weight: number, scores: TagScores): void {
    const { tagCounts } = this.folksonomy;
    const activate = (tag: number, both: number): void => {
      scores.values[tag] += (weight * both) / (tagCounts[cue] + tagCounts[tag] - both);
    };
    // J(t, t) = 1.
    if (scores.has(cue)) scores.values[cue] += weight;
    if (tagCounts[cue] < MIN_POSTS_TO_KEEP) {
      forEachCompanion(this.folksonomy, cue, (tag, both) => {
        if (scores.has(tag)) activate(tag, both);
      });
      return;
    }
    const table = this.tables.get(cue) ?? this.tabulate(cue);
    if (table.length < WORDS_PER_LOOKUP * scores.size) {
      for (let slot = 0; slot < table.length; slot += 2) {
        if (scores.has(table[slot])) activate(table[slot], table[slot + 1]);
      }
      return;
    }
    for (let index = 0; index < scores.size; index++) {
      const both = table[slotOf(table, scores.tags[index]) + 1];
      if (both > 0) activate(scores.tags[index], both);
    }
  }

  private tabulate(cue: number): Int32Array {
    const pairs: number[] = [];
    forEachCompanion(this.folksonomy, cue, (tag, both) => pairs.push(tag, both));
    const table = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * pairs.length + 2)));
    for (let index = 0; index < pairs.length; index += 2) {
      const slot = slotOf(table, pairs[index]);
      table[slot] = pairs[index];
      table[slot + 1] = pairs[index + 1];
    }
    this.tables.set(cue, table);
    return table;
  }
}

/** Where the tag's pair stands, or the empty place where it would. */
function slotOf(table: Int32Array, tag: number): number {
  const mask = table.length - 2;
  let slot = scramble(tag) & mask;
  while (table[slot + 1] !== 0 && table[slot] !== tag) slot = (slot + 2) & mask;
  return slot;
}

export const associationsOf: (folksonomy: Folksonomy) => Pick<Associations, "spread"> = memoized(
  (folksonomy: Folksonomy) => new Associations(folksonomy),
);
