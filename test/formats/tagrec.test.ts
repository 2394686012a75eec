import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

const FULL = lines('"007";"1";"86400";"Web,c++";""', '"7";"2";"172800";"say "hi"";"3,4";"more"');

test("reads lists of tags, unescaped quotes and further columns", async () => {
  const { format, posts } = await read(FULL);
  expect(format).toBe("tagrec");
  expect(posts).toEqual([
    ["007", "1", ["web", "c++"], "1970-01-02T00:00:00Z"],
    ["7", "2", ['say "hi"'], "1970-01-03T00:00:00Z"],
  ]);
});

test("skips a split beside the full file, but reads it alone", async () => {
  const part = lines('"7";"2";"172800";"a";""');
  const all = await read({ "bib.txt": FULL, "bib_train.txt": part, "bib_test.txt": part });
  expect(all.skipped).toEqual(["bib_test.txt", "bib_train.txt"]);
  expect((await read({ "bib_train.txt": part, "bib_test.txt": part })).posts).toHaveLength(2);
});

test("reads the file as a spreadsheet saves it again", async () => {
  const { posts } = await read("1;2;1000000000;a,b;\r\n;;;;\r\n");
  expect(posts).toEqual([["1", "2", ["a", "b"], "2001-09-09T01:46:40Z"]]);
});

test("a row that is cut off stops the import", async () => {
  await expect(read(`${FULL}"7";"3";"1";"half a ta`)).rejects.toThrow("line 3: the row is not");
});
