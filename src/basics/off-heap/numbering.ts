import { scramble } from "../random.ts";
import { Texts } from "./texts.ts";

export const UNNUMBERED = -1;

/** Numbers distinct names 0, 1, 2 … A Map would hold only 2²⁴ of them, and large dumps have more. */
export class Numbering {
  size = 0;
  private readonly names = new Texts();
  /** An open-addressing table of pairs: a name's hash, and its number + 1. */
  private slots = new Int32Array(16);
  /** The rows of a post follow one another, so most names repeat the one before. */
  private latestName: string | undefined;
  private latestNumber = UNNUMBERED;

  nameOf(number: number): string {
    return this.names.at(number);
  }

  has(name: string): boolean {
    return this.find(name) !== UNNUMBERED;
  }

  find(name: string): number {
    if (name !== this.latestName) {
      this.latestName = name;
      this.latestNumber = this.slots[this.slotOf(name, hashOf(name)) + 1] - 1;
    }
    return this.latestNumber;
  }

  /** The name's number, which is the next free one if it has none yet. */
  add(name: string): number {
    if (this.has(name)) return this.latestNumber;
    if (8 * this.size >= 3 * this.slots.length) this.grow();
    const hash = hashOf(name);
    const slot = this.slotOf(name, hash);
    this.names.set((this.latestNumber = this.size++), name);
    this.slots[slot] = hash;
    this.slots[slot + 1] = this.size;
    return this.latestNumber;
  }

  /** Where the name is, or else where it belongs. */
  private slotOf(name: string, hash: number): number {
    const { slots, names } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot + 1] !== 0) {
      if (slots[slot] === hash && names.holds(slots[slot + 1] - 1, name)) break;
      slot = (slot + 2) & mask;
    }
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(2 * old.length));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}

/** FNV-1a over code units, which spares encoding the name. */
function hashOf(name: string): number {
  let bits = 0x811c9dc5 | 0;
  for (let index = 0; index < name.length; index++) {
    bits = Math.imul(bits ^ name.charCodeAt(index), 0x01000193);
  }
  return scramble(bits);
}
