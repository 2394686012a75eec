import { bisect } from "../basics/bisect.ts";
import { rowCount, rowLength, type WeightedRows } from "../basics/rows.ts";
import type { PageVectors, Vector } from "./page-vectors.ts";

/** The weights of up to about this many tags stay in the processor's cache. */
const MAX_CACHED_TAGS = 500_000;

/** One vector written out by tag, so that a dot product costs only the other vector's length. */
export class SpreadVector {
  readonly byTag: Float64Array;
  /** A bit for each tag, which is quick to read even where there are millions. */
  private readonly isHeld: Int32Array;
  private readonly matches: Int32Array;
  private tags: Int32Array = new Int32Array(0);

  constructor(tagCount: number) {
    this.byTag = new Float64Array(tagCount);
    this.isHeld = new Int32Array((tagCount >> 5) + 1);
    this.matches = new Int32Array(tagCount + 1);
  }

  hold({ tags, weights }: Vector): this {
    const { byTag, isHeld, tags: held } = this;
    for (let entry = 0; entry < held.length; entry++) {
      byTag[held[entry]] = isHeld[held[entry] >> 5] = 0;
    }
    for (let entry = 0; entry < tags.length; entry++) {
      byTag[tags[entry]] = weights[entry];
      isHeld[tags[entry] >> 5] |= 1 << tags[entry];
    }
    this.tags = tags;
    return this;
  }

  dot(vectors: WeightedRows, state: number): number {
    return this.byTag.length <= MAX_CACHED_TAGS
      ? dotWithRow(this.byTag, vectors, state)
      : this.dotWhereHeld(vectors, state);
  }

  private dotWhereHeld({ offsets, values: tags, weights }: WeightedRows, state: number): number {
    const { byTag, isHeld, matches } = this;
    let count = 0;
    for (let entry = offsets[state], end = offsets[state + 1]; entry < end; entry++) {
      matches[count] = entry;
      count += (isHeld[tags[entry] >> 5] >> tags[entry]) & 1;
    }
    let sum = 0;
    for (let match = 0; match < count; match++) {
      sum += byTag[tags[matches[match]]] * weights[matches[match]];
    }
    return sum;
  }
}

export function dotWithRow(dense: Float64Array, rows: WeightedRows, index: number): number {
  const { offsets, values, weights } = rows;
  let sum = 0;
  for (let entry = offsets[index], end = offsets[index + 1]; entry < end; entry++) {
    sum += dense[values[entry]] * weights[entry];
  }
  return sum;
}

/** About how many steps of `dotWithRow` the look-up of one tag is worth. */
export const STEPS_OF_LOOK_UP = 32;

/** A dot product in time that does not grow with the state's cloud, which can have most tags. */
export function dotByLookUp(
  { tags, weights }: Vector,
  { byTag }: PageVectors,
  state: number,
): number {
  const isBefore = (entry: number): boolean => byTag.values[entry] < state;
  let sum = 0;
  for (let own = 0; own < tags.length; own++) {
    const end = byTag.offsets[tags[own] + 1];
    const entry = bisect(byTag.offsets[tags[own]], end, isBefore);
    if (entry < end && byTag.values[entry] === state) sum += weights[own] * byTag.weights[entry];
  }
  return sum;
}

/** One vector's dot products with all states at once, gathered tag by tag from the inverted index. */
export class DotProducts {
  readonly byState: Float64Array;
  private readonly states: Int32Array;
  private count: number = 0;
  private readonly index: WeightedRows;

  constructor(vectors: PageVectors) {
    this.byState = new Float64Array(rowCount(vectors.byState));
    this.states = new Int32Array(this.byState.length);
    this.index = vectors.byTag;
  }

  /** The states whose product is above 0 so far. */
  get reached(): Int32Array {
    return this.states.subarray(0, this.count);
  }

  /** The steps that adding a tag takes. */
  costOf(tag: number): number {
    return rowLength(this.index, tag);
  }

  /** Leaves out the first `skipped` of the tag's states, which are in ascending order. */
  add(tag: number, weight: number, skipped: number = 0): void {
    if (weight === 0) return;
    const { byState, states } = this;
    const { offsets, values, weights } = this.index;
    let count = this.count;
    for (let entry = offsets[tag] + skipped, end = offsets[tag + 1]; entry < end; entry++) {
      const state = values[entry];
      if (byState[state] === 0) states[count++] = state;
      byState[state] += weight * weights[entry];
    }
    this.count = count;
  }

  clear(): void {
    for (let index = 0; index < this.count; index++) this.byState[this.states[index]] = 0;
    this.count = 0;
  }
}
