import { forEachJoinedRow } from "./pick.ts";
import { checkedOffset, rowCount, type Rows, type WeightedRows } from "./rows.ts";
import { shared } from "./shared-arrays.ts";

/**
 * The product of two matrices of zeros and ones: for each row of `left`, the values in the rows of
 * `right` that it names, and how often each occurs. `isKept` has a 1 for each value that counts.
 * Measuring the result first takes a second pass, and saves growing its large arrays by copying.
 */
export function multiplyRows(left: Rows, right: Rows, isKept: Uint8Array): WeightedRows {
  const offsets = shared(Int32Array, rowCount(left) + 1);
  const latestRow = new Int32Array(isKept.length).fill(-1);
  forEachJoinedRow(left, right, (index, joined, start, end) => {
    let size = 0;
    for (let next = start; next < end; next++) {
      size += Number(latestRow[joined[next]] !== index) & isKept[joined[next]];
      latestRow[joined[next]] = index;
    }
    offsets[index + 1] = checkedOffset(offsets[index] + size, "entries");
  });

  const values = shared(Int32Array, offsets[rowCount(left)]);
  const weights = shared(Float64Array, values.length);
  const counts = new Int32Array(isKept.length);
  const found = new Int32Array(isKept.length + 1);
  forEachJoinedRow(left, right, (index, joined, start, end) => {
    // No branch depends on a count, since a mispredicted branch would have to wait for that slow read.
    let size = 0;
    for (let next = start; next < end; next++) {
      found[size] = joined[next];
      size += Number(counts[joined[next]]++ === 0);
    }
    for (let next = 0, entry = offsets[index]; next < size; next++) {
      const value = found[next];
      if (isKept[value] === 1) {
        values[entry] = value;
        weights[entry++] = counts[value];
      }
      counts[value] = 0;
    }
  });
  return { offsets, values, weights };
}
