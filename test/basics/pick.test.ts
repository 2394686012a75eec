import fc from "fast-check";
import { expect, test } from "vitest";
import { forEachBatchOfValues, forEachJoinedRow, pickRows } from "../../src/basics/pick.ts";
import { Random } from "../../src/basics/random.ts";

function rowsOf(lists) {
  let end = 0;
  const offsets = Int32Array.from([[], ...lists], (list) => (end += list.length));
  return { offsets, values: Int32Array.from(lists.flat()) };
}

test("picked rows are the rows asked for, empty and repeated ones too", () => {
  const lists = fc.array(fc.array(fc.nat(99), { maxLength: 3 }), { minLength: 1 });
  fc.assert(
    fc.property(lists, fc.array(fc.nat()), (lists, choices) => {
      const indexes = choices.map((choice) => choice % lists.length);
      const wanted = rowsOf(indexes.map((index) => lists[index]));
      expect(pickRows(rowsOf(lists), Int32Array.from(indexes))).toEqual(wanted);
    }),
    { seed: 1 },
  );
});

const random = new Random(1);
const listOf = (length, limit) => Array.from({ length }, () => random.below(limit));
const right = Array.from({ length: 50 }, () => listOf(random.below(4), 1000));
const left = [0, 3, 4090, 5, 0, 9000, 1, 4096, 0].map((length) => listOf(length, right.length));
const joined = left.map((indexes) => indexes.flatMap((index) => right[index]));

test("joined rows are whole wherever a batch ends", () => {
  const found = [];
  forEachJoinedRow(rowsOf(left), rowsOf(right), (index, values, start, end) => {
    found[index] = [...values.subarray(start, end)];
  });
  expect(found).toEqual(joined);
});

test("batches of values add up to the rows", () => {
  const found = [];
  forEachBatchOfValues(rowsOf(right), Int32Array.from(left.flat()), (values) =>
    found.push(...values),
  );
  expect(found).toEqual(joined.flat());
});
