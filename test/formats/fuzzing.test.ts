import fc from "fast-check";
import { expect, test } from "vitest";
import { FolkscopeError } from "../../src/basics/errors.ts";
import { FORMAT_NAMES } from "../../src/formats/registry.ts";
import { isStorable } from "../../src/formats/storable.ts";
import { read } from "../support/files.ts";
import { EXAMPLES } from "./examples.ts";

const PIECES = [
  ...'"\\\t\n\r\0,;|:<>%&[]{}/ -.09\xff'.split(""),
  "",
  "",
  "%00",
  "&#0;",
  "\\x00",
  "\\ud800",
  "9".repeat(25),
  "null",
  "__proto__",
];
const anyEdits = fc.array(fc.tuple(fc.nat(999), fc.nat(3), fc.constantFrom(...PIECES)), {
  minLength: 1,
  maxLength: 4,
});

function damaged(content, edits) {
  let text = Buffer.from(content).toString("latin1");
  for (const [place, removed, piece] of edits) {
    const at = Math.floor((place / 1000) * text.length);
    text = text.slice(0, at) + piece + text.slice(at + removed);
  }
  return Buffer.from(text, "latin1");
}

function valuesIn(value) {
  if (typeof value !== "object" || value === null) return [value];
  return (value instanceof Map ? [...value] : Object.values(value)).flatMap(valuesIn);
}

test("every format has an example, which it reads", async () => {
  expect(new Set(EXAMPLES.map(([format]) => format))).toEqual(new Set(FORMAT_NAMES));
  for (const [format, files, result] of EXAMPLES)
    expect(await read(files)).toMatchObject({ format, ...result });
});

test.each(EXAMPLES)(
  "a damaged file gives storable records or a message (%s, %#)",
  async (format, files) => {
    const [[name, content]] = Object.entries(files);
    const anyOptions = fc.record(
      { format: fc.constant(format), skipMalformed: fc.boolean() },
      { requiredKeys: [] },
    );
    await fc.assert(
      fc.asyncProperty(anyEdits, anyOptions, async (edits, options) => {
        const { records } = await read(
          { ...files, [name]: damaged(content, edits) },
          options,
        ).catch((error) => {
          if (error instanceof FolkscopeError) return { records: [] };
          throw error;
        });
        const unfit = valuesIn(records.map((record) => ({ ...record, detail: undefined }))).filter(
          (value) => {
            return typeof value === "string"
              ? value === "" || !isStorable(value)
              : Number.isNaN(value);
          },
        );
        expect(unfit).toEqual([]);
      }),
      { numRuns: 60 },
    );
  },
);
