import { ColumnBuilder } from "../../basics/column-builder.ts";

const WORD = /[\p{L}\p{N}_]{2,}/gu;

const ALPHABET = "0123456789_abcdefghijklmnopqrstuvwxyz";
const NOT_ASCII = 63;

/** By byte: its place in the alphabet from 1, whatever its case; `NOT_ASCII`; or 0 between words. */
const CODES = new Uint8Array(256).map((_, byte) =>
  byte < 128 ? ALPHABET.indexOf(String.fromCharCode(byte).toLowerCase()) + 1 : NOT_ASCII,
);

/** At six bits each, so many letters fill three integers. */
const MAX_PACKED_LETTERS = 16;

/** A slot of the hash table holds those three and the word's id + 1. */
const SLOT_SIZE = 4;

/**
 * Numbers words and counts them text by text. A word is a run of two or more letters, digits or
 * underscores, lower-cased.
 *
 * Making a string of every word would take several times as long as all the rest of a comparison.
 * So short ASCII words, which most are, are packed into integers straight from the bytes.
 */
export class WordCounter {
  /** The number of distinct words so far. */
  size: number = 0;
  /** Text after text: its distinct words, and how often each occurs in it. */
  readonly words = new ColumnBuilder(Int32Array);
  readonly counts = new ColumnBuilder(Int32Array);
  private slots = new Int32Array(SLOT_SIZE << 12);
  private readonly otherWords = new Map<string, number>();
  /** By word, in the current text. */
  private timesSeen = new Int32Array(1 << 12);
  private textStart: number = 0;

  /** Adds UTF-8 to the current text. */
  add(bytes: Uint8Array, from: number, to: number): void {
    for (let at = from; at < to; at++) {
      let code = CODES[bytes[at]];
      if (code === 0) continue;
      const start = at;
      let low = 0;
      let middle = 0;
      let high = 0;
      let allBytes = 0;
      do {
        high = (high << 6) | (middle >>> 26);
        middle = (middle << 6) | (low >>> 26);
        low = (low << 6) | code;
        allBytes |= bytes[at];
      } while (++at < to && (code = CODES[bytes[at]]) !== 0);
      if (allBytes >= 128 || at - start > MAX_PACKED_LETTERS) this.addDecoded(bytes, start, at);
      else if (at - start > 1) this.count(this.idOfPacked(low, middle, high));
    }
  }

  endText(): void {
    const [{ timesSeen }, words] = [this, this.words.view()];
    for (let entry = this.textStart; entry < words.length; entry++) {
      this.counts.push(timesSeen[words[entry]]);
      timesSeen[words[entry]] = 0;
    }
    this.textStart = this.words.length;
  }

  private addDecoded(bytes: Uint8Array, start: number, end: number): void {
    const text = Buffer.from(bytes.buffer, bytes.byteOffset + start, end - start).toString();
    for (const word of text.toLowerCase().match(WORD) ?? []) {
      const id = this.otherWords.get(word);
      if (id !== undefined) {
        this.count(id);
      } else if (word.length <= MAX_PACKED_LETTERS && /^\w+$/.test(word)) {
        // It stood beside a sign such as a dash, and must get the id that it has elsewhere.
        this.add(Buffer.from(word), 0, word.length);
      } else {
        this.otherWords.set(word, this.size);
        this.count(this.newId());
      }
    }
  }

  private count(word: number): void {
    if (this.timesSeen[word]++ === 0) this.words.push(word);
  }

  private idOfPacked(low: number, middle: number, high: number): number {
    const { slots } = this;
    const slot = slotOf(slots, low, middle, high);
    if (slots[slot + 3] !== 0) return slots[slot + 3] - 1;
    slots.set([low, middle, high, this.size + 1], slot);
    return this.newId();
  }

  /** Keeps both tables at most half full. */
  private newId(): number {
    if (2 * ++this.size < this.timesSeen.length) return this.size - 1;
    const { slots, timesSeen } = this;
    this.timesSeen = new Int32Array(2 * timesSeen.length);
    this.timesSeen.set(timesSeen);
    this.slots = new Int32Array(2 * slots.length);
    for (let old = 0; old < slots.length; old += SLOT_SIZE) {
      if (slots[old + 3] === 0) continue;
      const slot = slotOf(this.slots, slots[old], slots[old + 1], slots[old + 2]);
      for (let part = 0; part < SLOT_SIZE; part++) this.slots[slot + part] = slots[old + part];
    }
    return this.size - 1;
  }
}

/** The slot that holds this word, or else the free one where it belongs. */
function slotOf(slots: Int32Array, low: number, middle: number, high: number): number {
  const mask = slots.length - SLOT_SIZE;
  const hash = Math.imul(
    low ^ Math.imul(middle ^ Math.imul(high, 0x27d4eb2f), 0x85ebca6b),
    0x9e3779b1,
  );
  let slot = (hash ^ (hash >>> 15)) & mask;
  while (
    slots[slot + 3] !== 0 &&
    (slots[slot] !== low || slots[slot + 1] !== middle || slots[slot + 2] !== high)
  ) {
    slot = (slot + SLOT_SIZE) & mask;
  }
  return slot;
}
