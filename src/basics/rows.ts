import { FolkscopeError } from "./errors.ts";
import { shared } from "./shared-arrays.ts";

/** Compressed sparse rows: row i is `values` from `offsets[i]` up to `offsets[i + 1]`. */
export interface Rows {
  readonly offsets: Int32Array;
  readonly values: Int32Array;
}

/** Rows whose entries each carry a number, such as a tag with its count. */
export interface WeightedRows<Weights = Float64Array> extends Rows {
  readonly weights: Weights;
}

export function rowCount(rows: Rows): number {
  return rows.offsets.length - 1;
}

export function rowLength(rows: Rows, index: number): number {
  return rows.offsets[index + 1] - rows.offsets[index];
}

/** A view, not a copy. Making one costs about as much as reading fifty values. */
export function row(rows: Rows, index: number): Int32Array {
  return rows.values.subarray(rows.offsets[index], rows.offsets[index + 1]);
}

/** For each key below `keyCount`, the positions in `keys` that hold it, in ascending order. */
export function groupPositions(keys: Int32Array, keyCount: number): Rows {
  const offsets = offsetsOfGroups(keys, keyCount);
  const next = offsets.slice();
  const values = shared(Int32Array, keys.length);
  for (let position = 0; position < keys.length; position++) {
    values[next[keys[position]]++] = position;
  }
  return { offsets, values };
}

/** For each value below `valueCount`, the rows that hold it, in ascending order. */
export function transpose(rows: Rows, valueCount: number): Rows {
  const offsets = offsetsOfGroups(rows.values, valueCount);
  const next = offsets.slice();
  const values = shared(Int32Array, rows.values.length);
  for (let index = 0, entry = 0; entry < values.length; index++) {
    for (const end = rows.offsets[index + 1]; entry < end; entry++) {
      values[next[rows.values[entry]]++] = index;
    }
  }
  return { offsets, values };
}

/** Where each key's group starts once `keys` are sorted. */
export function offsetsOfGroups(keys: Int32Array, keyCount: number): Int32Array {
  const offsets = shared(Int32Array, keyCount + 1);
  for (let position = 0; position < keys.length; position++) offsets[keys[position] + 1]++;
  for (let key = 0; key < keyCount; key++) offsets[key + 1] += offsets[key];
  return offsets;
}

const MAX_OFFSET = 2 ** 31 - 1;

/** Refuses an offset that would wrap around. `unit` is what it counts, such as "bytes of text". */
export function checkedOffset(offset: number, unit: string): number {
  if (offset <= MAX_OFFSET) return offset;
  throw new FolkscopeError(
    "LIMIT_EXCEEDED",
    `This data set needs an index of more than ${MAX_OFFSET.toLocaleString("en")} ${unit}. ` +
      "Use a sample of the users or a p-core.",
  );
}
