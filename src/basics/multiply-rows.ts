import { checkedOffset, rowCount, type Rows, type WeightedRows } from "./rows.ts";
import { shared } from "./shared-arrays.ts";

/**
 * The product of two matrices of zeros and ones: for each row of `left`, the values in the rows of
 * `right` that it names, and how often each occurs. `isKept` has a 1 for each value that counts.
 * Measuring the result first takes a second pass, and saves growing its large arrays by copying.
 */
export function multiplyRows(left: Rows, right: Rows, isKept: Uint8Array): WeightedRows {
  const counts = new Int32Array(isKept.length);
  const found = new Int32Array(isKept.length);

  function countRow(index: number): number {
    const { offsets, values } = right;
    let size = 0;
    for (let entry = left.offsets[index]; entry < left.offsets[index + 1]; entry++) {
      const middle = left.values[entry];
      for (let next = offsets[middle], end = offsets[middle + 1]; next < end; next++) {
        const value = values[next];
        if (isKept[value] === 1 && counts[value]++ === 0) found[size++] = value;
      }
    }
    return size;
  }

  const rows = rowCount(left);
  const offsets = shared(Int32Array, rows + 1);
  for (let index = 0; index < rows; index++) {
    const size = countRow(index);
    for (let next = 0; next < size; next++) counts[found[next]] = 0;
    offsets[index + 1] = checkedOffset(offsets[index] + size, "entries");
  }
  const values = shared(Int32Array, offsets[rows]);
  const weights = shared(Float64Array, offsets[rows]);
  for (let index = 0, entry = 0; index < rows; index++) {
    for (let next = 0, size = countRow(index); next < size; next++, entry++) {
      values[entry] = found[next];
      weights[entry] = counts[found[next]];
      counts[found[next]] = 0;
    }
  }
  return { offsets, values, weights };
}
