import { checkedOffset } from "./rows.ts";
import { appended, shared, sharedCopy } from "./shared-arrays.ts";

/** Strings as UTF-8 in shared memory: text i is `bytes` from `offsets[i]` up to `offsets[i + 1]`. */
export interface TextColumn {
  readonly offsets: Int32Array;
  readonly bytes: Uint8Array;
}

export function textColumn(texts: readonly string[]): TextColumn {
  return appendTexts({ offsets: sharedCopy(Int32Array, [0]), bytes: shared(Uint8Array, 0) }, texts);
}

export function appendTexts(column: TextColumn, texts: readonly string[]): TextColumn {
  let end = column.bytes.length;
  const ends = texts.map((text) => (end += Buffer.byteLength(text)));
  const added = Buffer.alloc(checkedOffset(end, "bytes of text") - column.bytes.length);
  // One by one, as no string can be longer than 512 MB.
  texts.reduce((start, text) => start + added.write(text, start), 0);
  return { offsets: appended(column.offsets, ends), bytes: appended(column.bytes, added) };
}

export function textAt({ offsets, bytes }: TextColumn, index: number): string {
  const length = offsets[index + 1] - offsets[index];
  return Buffer.from(bytes.buffer, bytes.byteOffset + offsets[index], length).toString();
}
