import type { Random } from "../basics/random.ts";

/** The latest items of a stream. Frequent items are in it more often, and so are drawn more often. */
export class RecentItems<Item> {
  private readonly items: Item[];
  private readonly capacity: number;
  private added: number;

  constructor(capacity: number, first: readonly Item[] = []) {
    this.items = first.slice(-capacity);
    this.added = this.items.length;
    this.capacity = capacity;
  }

  add(item: Item): void {
    this.items[this.added++ % this.capacity] = item;
  }

  drawAny(random: Random): Item | undefined {
    return this.added === 0 ? undefined : this.items[random.below(this.items.length)];
  }

  /** The n-th latest item with a chance near n^(−½): the power law of forgetting. */
  drawRecent(random: Random): Item | undefined {
    if (this.added === 0) return undefined;
    const age = Math.floor(random.next() ** 2 * this.items.length);
    return this.items[(this.added - 1 - age) % this.capacity];
  }
}

/** A rank below `count`, with a chance near 1 / (rank + 1): Zipf's law. */
export function zipfRank(count: number, random: Random): number {
  return Math.floor((count + 1) ** random.next()) - 1;
}
