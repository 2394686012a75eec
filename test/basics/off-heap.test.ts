import fc from "fast-check";
import { expect, test } from "vitest";
import { Numbering, UNNUMBERED } from "../../src/basics/off-heap/numbering.ts";
import { Numbers } from "../../src/basics/off-heap/numbers.ts";
import { Texts } from "../../src/basics/off-heap/texts.ts";

// "é" as UTF-8 is the code units of "Ã©", and a byte order mark is text like any other.
const anyText = fc.string({
  unit: fc.constantFrom("a", "é", "Ã", "©", "\uFEFF", "😀"),
  maxLength: 4,
});

test("names are numbered in the order they first appear", () => {
  fc.assert(
    fc.property(fc.array(anyText, { size: "large" }), (names) => {
      const distinct = [...new Set(names)];
      const numbering = new Numbering();
      expect(names.map((name) => numbering.add(name))).toEqual(
        names.map((name) => distinct.indexOf(name)),
      );
      expect(distinct.map((_, number) => numbering.nameOf(number))).toEqual(distinct);
      expect(numbering.find("b")).toBe(UNNUMBERED);
    }),
  );
});

test("names whose hashes collide, as some of 300,000 do, stay apart", () => {
  const numbering = new Numbering();
  const names = Array.from({ length: 300_000 }, (_, n) => `${Math.sqrt(n)}`);
  for (const name of names) numbering.add(name);
  expect(names.every((name, number) => numbering.find(name) === number)).toBe(true);
});

test("a text that is replaced by a longer or shorter one leaves its neighbours whole", () => {
  const anyEdit = fc.tuple(fc.constantFrom(0, 1, 2, 50_000_000), anyText, fc.nat(600));
  fc.assert(
    fc.property(fc.array(anyEdit), anyText, (edits, other) => {
      const [texts, expected] = [new Texts(), new Map([[7, ""]])];
      for (const [index, text, times] of edits) {
        texts.set(index, text.repeat(times));
        expected.set(index, text.repeat(times));
      }
      for (const [index, text] of expected) {
        expect(texts.at(index)).toBe(text);
        expect([texts.holds(index, text), texts.holds(index, other)]).toEqual([
          true,
          text === other,
        ]);
      }
    }),
  );
});

test("a number is 0 until it is set, however far out", () => {
  const numbers = new Numbers(Float64Array);
  numbers.set(2 ** 31 - 1, 0.5);
  expect([0, 2 ** 31 - 2, 2 ** 31 - 1].map((index) => numbers.at(index))).toEqual([0, 0, 0.5]);
});
