import fc from "fast-check";
import { expect, test } from "vitest";
import { normalized } from "../../src/basics/unicode.ts";

const anyText = fc.string({
  unit: fc.constantFrom(..."ae é\u0301\u0316\u0344\uFF9Eｶﬁ한😀".split(/(?:)/u)),
  minLength: 200,
  maxLength: 600,
});

test("equals String.normalize on any text that has no endless run of marks", () => {
  fc.assert(
    fc.property(anyText, fc.constantFrom("NFC", "NFKD"), (text, form) => {
      expect(normalized(text, form)).toBe(text.normalize(form));
    }),
  );
});

test.each([
  ["accents", "\u0301\u0316"],
  ["signs that decompose to marks", "\u0301\uFF9E"],
])("an endless run of %s stays as it is, between normalised text", (_, pair) => {
  const run = pair.repeat(2_000_000);
  expect(normalized(`ﬁ x${run} ﬁ`, "NFKD") === `fi x${run} fi`).toBe(true);
});
