import { expect, test } from "vitest";
import { indexesWhere } from "../../src/basics/indexes-where.ts";
import { checkedOffset } from "../../src/basics/rows.ts";
import { textAt, textColumn } from "../../src/basics/text-column.ts";

test("a column keeps every value as it grows", () => {
  const thirds = Array.from({ length: 334 }, (_, index) => 3 * index);
  expect([...indexesWhere(1000, (index) => index % 3 === 0)]).toEqual(thirds);
});

test("halves of a character at the ends of two texts do not shift the texts after them", () => {
  const column = textColumn(["a\ud83d", "\ude00b", "", "café"]);
  expect([0, 1, 2, 3].map((index) => textAt(column, index))).toEqual([
    "a\ufffd",
    "\ufffdb",
    "",
    "café",
  ]);
});

test("an offset that 32 bits cannot hold is refused", () => {
  expect(checkedOffset(2 ** 31 - 1, "entries")).toBe(2 ** 31 - 1);
  expect(() => checkedOffset(2 ** 31, "entries")).toThrow("more than 2,147,483,647 entries");
});
