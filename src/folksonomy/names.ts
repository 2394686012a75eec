import type { Numbering } from "../basics/off-heap/numbering.ts";
import { shared } from "../basics/shared-arrays.ts";
import {
  appendTexts,
  textAt,
  textColumn,
  textColumnOf,
  type TextColumn,
} from "../basics/text-column.ts";

/** The id of a user, tag or resource that the data set does not have. */
export const UNKNOWN = -1;

/** Names added after the hash table was built are searched one by one, up to this many. */
const MAX_UNHASHED = 256;

export interface NamesData {
  readonly texts: TextColumn;
  /** An open-addressing hash table of id + 1, for the first `hashed` names. */
  readonly slots: Int32Array;
  readonly hashed: number;
}

/** The names of users, tags or resources, and their ids 0, 1, 2 … An erased one has no name. */
export class Names {
  readonly data: NamesData;
  readonly size: number;

  constructor(data: NamesData) {
    this.data = data;
    this.size = data.texts.offsets.length - 1;
  }

  static of(names: readonly string[]): Names {
    return Names.ofColumn(textColumn(names));
  }

  static ofNumbering(numbering: Numbering): Names {
    return Names.ofColumn(textColumnOf(numbering.size, (id) => numbering.nameOf(id)));
  }

  /** If `earlier` holds the first of these names, its hash table is used again. */
  static ofColumn(texts: TextColumn, earlier?: NamesData): Names {
    const { offsets, bytes } = texts;
    const hashed = offsets.length - 1;
    const slots = shared(Int32Array, 2 ** Math.ceil(Math.log2(2 * hashed + 1)));
    const mask = slots.length - 1;
    const kept = earlier?.slots.length === slots.length ? earlier : undefined;
    if (kept) slots.set(kept.slots);
    for (let id = kept?.hashed ?? 0; id < hashed; id++) {
      if (offsets[id] === offsets[id + 1]) continue;
      let slot = hash(bytes, offsets[id], offsets[id + 1]) & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = id + 1;
    }
    return new Names({ texts, slots, hashed });
  }

  nameOf(id: number): string {
    return textAt(this.data.texts, id);
  }

  idOf(name: string): number {
    if (name === "") return UNKNOWN;
    const { slots, hashed } = this.data;
    const wanted = Buffer.from(name);
    const mask = slots.length - 1;
    let slot = hash(wanted, 0, wanted.length) & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      if (this.compareTo(slots[slot] - 1, wanted, 0, wanted.length) === 0) return slots[slot] - 1;
    }
    for (let id = hashed; id < this.size; id++) {
      if (this.compareTo(id, wanted, 0, wanted.length) === 0) return id;
    }
    return UNKNOWN;
  }

  /** Orders two ids by name in code point order, which is also the order of UTF-8 bytes. */
  compare(left: number, right: number): number {
    const { offsets, bytes } = this.data.texts;
    return this.compareTo(left, bytes, offsets[right], offsets[right + 1]);
  }

  with(names: readonly string[]): Names {
    const texts = appendTexts(this.data.texts, names);
    const unhashed = this.size + names.length - this.data.hashed;
    return unhashed > MAX_UNHASHED
      ? Names.ofColumn(texts, this.data)
      : new Names({ ...this.data, texts });
  }

  private compareTo(id: number, other: Uint8Array, start: number, end: number): number {
    const { offsets, bytes } = this.data.texts;
    const length = offsets[id + 1] - offsets[id];
    for (let index = 0; index < length && start + index < end; index++) {
      const difference = bytes[offsets[id] + index] - other[start + index];
      if (difference !== 0) return difference;
    }
    return length - (end - start);
  }
}

/** FNV-1a, folded so that the low bits depend on all of them. */
function hash(bytes: Uint8Array, start: number, end: number): number {
  let bits = 0x811c9dc5 | 0;
  for (let index = start; index < end; index++) bits = Math.imul(bits ^ bytes[index], 0x01000193);
  return bits ^ (bits >>> 15);
}
