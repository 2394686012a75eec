import { ColumnBuilder } from "../../basics/column-builder.ts";

const WORD = /[\p{L}\p{N}_]{2,}/gu;

/** For each byte: 1 if it may be part of a word. Bytes beyond ASCII are looked at more closely later. */
const MAY_BE_IN_WORD = new Uint8Array(256).map((_, byte) =>
  Number(byte >= 128 || /\w/.test(String.fromCharCode(byte))),
);

/** A word of up to this many bytes fits in three integers. */
const MAX_PACKED_LENGTH = 12;

/** By a word's length: for each of the three, the bits that belong to the word. */
const MASKS = new Int32Array(3 * (MAX_PACKED_LENGTH + 1)).map((_, index) => {
  const bytes = Math.floor(index / 3) - 4 * (index % 3);
  return bytes >= 4 ? -1 : (1 << (8 * Math.max(0, bytes))) - 1;
});

/** In each of four bytes: the bit that makes an ASCII letter lower-case, and the one that no ASCII has. */
const [LOWER_CASE, BEYOND_ASCII] = [0x20202020, 0x80808080 | 0];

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
  private text = paddedBytes(0);
  private edges = new Int32Array(0);
  private readonly oneWord = paddedBytes(0);

  /** Adds UTF-8 to the current text. */
  add(bytes: Uint8Array, from: number, to: number): void {
    const size = to - from;
    if (size + 2 > this.edges.length) {
      this.text = paddedBytes(2 * size);
      this.edges = new Int32Array(2 * size + 2);
    }
    const [{ bytes: text, view }, { edges }] = [this.text, this];
    text.set(bytes.subarray(from, to));
    // A zero byte ends the last word.
    text[size] = 0;
    const edgeCount = findEdges(text, size + 1, edges);
    for (let edge = 0; edge < edgeCount; edge += 2) {
      const length = edges[edge + 1] - edges[edge];
      if (length > 1 && !this.countPacked(view, edges[edge], length)) {
        this.addDecoded(text.toString("utf8", edges[edge], edges[edge + 1]));
      }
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

  private addDecoded(text: string): void {
    for (const word of text.toLowerCase().match(WORD) ?? []) {
      // An ASCII word that stood beside a sign such as a dash must get the id that it has elsewhere.
      this.oneWord.bytes.write(word);
      if (this.countPacked(this.oneWord.view, 0, Buffer.byteLength(word))) continue;
      if (!this.otherWords.has(word)) this.otherWords.set(word, this.newId());
      this.count(this.otherWords.get(word)!);
    }
  }

  /** False for a word that is too long to be packed, or is not ASCII. */
  private countPacked(text: DataView, start: number, length: number): boolean {
    if (length > MAX_PACKED_LENGTH) return false;
    const low = (text.getInt32(start, true) | LOWER_CASE) & MASKS[3 * length];
    const middle = (text.getInt32(start + 4, true) | LOWER_CASE) & MASKS[3 * length + 1];
    const high = (text.getInt32(start + 8, true) | LOWER_CASE) & MASKS[3 * length + 2];
    if (((low | middle | high) & BEYOND_ASCII) !== 0) return false;
    this.count(this.idOfPacked(low, middle, high));
    return true;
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

/** Writes where words start and end, in turns. It has no branch, which the processor would mispredict. */
function findEdges(text: Uint8Array, length: number, edges: Int32Array): number {
  let count = 0;
  for (let at = 0, wasInWord = 0; at < length; at++) {
    const isInWord = MAY_BE_IN_WORD[text[at]];
    edges[count] = at;
    count += isInWord ^ wasInWord;
    wasInWord = isInWord;
  }
  return count;
}

/** With room to read a packed word's twelve bytes at any place. */
function paddedBytes(length: number): { bytes: Buffer; view: DataView } {
  const memory = new ArrayBuffer(length + MAX_PACKED_LENGTH);
  return { bytes: Buffer.from(memory), view: new DataView(memory) };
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
