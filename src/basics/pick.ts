// These functions read scattered places of large arrays. In a loop with no branches the processor
// makes many such reads at once, which is several times as fast as making them amid other work.
import { reusable, type Allocate } from "./reusable.ts";
import { rowCount, type Rows } from "./rows.ts";
import type { Column, ColumnType } from "./shared-arrays.ts";

/** The column's values at these positions. */
export function pick<T extends Column>(
  column: T,
  positions: Int32Array,
  picked: T = new (column.constructor as ColumnType<T>)(positions.length),
): T {
  for (let index = 0; index < positions.length; index++) picked[index] = column[positions[index]];
  return picked;
}

/** Gives copies of some rows, in the order asked for. */
export type RowPicker = (rows: Rows, indexes: Int32Array) => Rows;

/** The picker reuses its memory, so a copy is valid only until the next call. */
export function rowPicker(): RowPicker {
  const [forOffsets, forValues] = [reusable(Int32Array), reusable(Int32Array)];
  return (rows, indexes) => pickRows(rows, indexes, forOffsets, forValues);
}

const newArray: Allocate<Int32Array> = (length) => new Int32Array(length);

export function pickRows(
  { offsets: starts, values: all }: Rows,
  indexes: Int32Array,
  forOffsets: Allocate<Int32Array> = newArray,
  forValues: Allocate<Int32Array> = newArray,
): Rows {
  const offsets = forOffsets(indexes.length + 1);
  for (let next = 0, size = 0; next < indexes.length; next++) {
    offsets[next + 1] = size += starts[indexes[next] + 1] - starts[indexes[next]];
  }
  // `values` first gets the jump in `all` at the start of each row. One flat loop can then copy all rows.
  const size = offsets[indexes.length];
  const values = forValues(size);
  for (let next = 0, end = 0; offsets[next] < size; next++) {
    values[offsets[next]] += starts[indexes[next]] - end;
    end = starts[indexes[next] + 1];
  }
  for (let place = 0, entry = 0; place < size; place++, entry++) {
    entry += values[place];
    values[place] = all[entry];
  }
  return { offsets, values };
}

/** Enough reads to overlap, and few enough for their copy to stay in the processor's cache. */
const ROWS_AT_ONCE = 4096;

const pickBatch = rowPicker();

/** The values in these rows, in order, some thousands at a time. `visit` must not call this again. */
export function forEachBatchOfValues(
  rows: Rows,
  indexes: Int32Array,
  visit: (values: Int32Array) => void,
): void {
  for (let first = 0; first < indexes.length; first += ROWS_AT_ONCE) {
    visit(pickBatch(rows, indexes.subarray(first, first + ROWS_AT_ONCE)).values);
  }
}

/**
 * Visits each row of `left`. `joined` holds, from `start` up to `end`, the rows of `right` that it
 * names.
 */
export function forEachJoinedRow(
  left: Rows,
  right: Rows,
  visit: (index: number, joined: Int32Array, start: number, end: number) => void,
): void {
  const pickFrom = rowPicker();
  const { offsets } = left;
  for (let index = 0; index < rowCount(left);) {
    const first = offsets[index];
    let end = index + 1;
    while (end < rowCount(left) && offsets[end + 1] - first <= ROWS_AT_ONCE) end++;
    const { offsets: starts, values } = pickFrom(right, left.values.subarray(first, offsets[end]));
    for (; index < end; index++) {
      visit(index, values, starts[offsets[index] - first], starts[offsets[index + 1] - first]);
    }
  }
}
