import { checkedOffset } from "./rows.ts";
import { appended, shared, sharedCopy } from "./shared-arrays.ts";

/** Strings as UTF-8 in shared memory: text i is `bytes` from `offsets[i]` up to `offsets[i + 1]`. */
export interface TextColumn {
  readonly offsets: Int32Array;
  readonly bytes: Uint8Array;
}

const UNIT = "bytes of text";

export function textColumn(texts: readonly string[]): TextColumn {
  return textColumnOf(texts.length, (index) => texts[index]);
}

/** Asks for each text twice, to measure and to write it, and so never holds them all as strings. */
export function textColumnOf(count: number, textOf: (index: number) => string): TextColumn {
  const offsets = shared(Int32Array, count + 1);
  for (let index = 0; index < count; index++) {
    offsets[index + 1] = checkedOffset(offsets[index] + Buffer.byteLength(textOf(index)), UNIT);
  }
  const bytes = shared(Uint8Array, offsets[count]);
  const writable = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let index = 0; index < count; index++) {
    if (offsets[index + 1] > offsets[index]) writable.write(textOf(index), offsets[index]);
  }
  return { offsets, bytes };
}

export function appendTexts(column: TextColumn, texts: readonly string[]): TextColumn {
  const { offsets, bytes } = textColumn(texts);
  const ends = offsets.subarray(1).map((end) => checkedOffset(column.bytes.length + end, UNIT));
  return { offsets: appended(column.offsets, ends), bytes: appended(column.bytes, bytes) };
}

/** A copy if any text differs, since others may still read the column. `texts` are by index. */
export function replaceTexts(from: TextColumn, texts: ReadonlyMap<number, string>): TextColumn {
  const changed = [...texts].filter(([index, text]) => text !== textAt(from, index));
  if (changed.length === 0) return from;
  const offsets = shared(Int32Array, from.offsets.length);
  const pieces: Uint8Array[] = [];
  let next = 0;
  const keepUpTo = (index: number): void => {
    const shift = offsets[next] - from.offsets[next];
    pieces.push(from.bytes.subarray(from.offsets[next], from.offsets[index]));
    for (; next < index; next++) offsets[next + 1] = from.offsets[next + 1] + shift;
  };
  for (const [index, text] of changed.sort(([left], [right]) => left - right)) {
    keepUpTo(index);
    const bytes = Buffer.from(text);
    pieces.push(bytes);
    offsets[++next] = offsets[index] + bytes.length;
  }
  keepUpTo(offsets.length - 1);
  return { offsets, bytes: sharedCopy(Uint8Array, Buffer.concat(pieces)) };
}

/** Making a Buffer for each text would take longer than decoding it does. */
const buffers = new WeakMap<Uint8Array, Buffer>();

export function textAt({ offsets, bytes }: TextColumn, index: number): string {
  if (offsets[index + 1] === offsets[index]) return "";
  let buffer = buffers.get(bytes);
  if (!buffer)
    buffers.set(bytes, (buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)));
  return buffer.toString(undefined, offsets[index], offsets[index + 1]);
}
