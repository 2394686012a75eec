import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readRecords } from "../support/read-records.ts";
import { tarOf, zipOf } from "../support/archives.ts";
import { folderOf, read } from "../support/files.ts";

const table = (tag) => `user,item,tag\nu,r,${tag}\n`;

/** Out of order, and with what an operating system adds. In code point order, "B" precedes "a". */
const FILES = {
  "data/a.csv": table("second"),
  "data/é.csv.gz": gzipSync(table("third")),
  "data/B.csv": table("first"),
  "data/.DS_Store": "\0\0",
  "__MACOSX/data/a.csv": table("junk"),
};

/** One row of CiteULike's dump, packed by bzip2. */
const BZIP2 = Buffer.from(
  "QlpoOTFBWSZTWf5OmzsAAArZgAAQQAt2cAuEgCQgADFA00MjJiFMQwmgGnlZRFjNGwCFFKKEruLcNy4WtxKPQaX+LuSKcKEh/J02dg==",
  "base64",
);

test.each([
  ["a folder", FILES],
  ["a zip", zipOf(FILES)],
  ["a tar.gz", gzipSync(await tarOf(FILES))],
  ["a zip in a tar", await tarOf({ "inner.zip": zipOf(FILES) })],
])("the files of %s are read in code point order", async (_, content) => {
  expect((await read(content)).tags).toEqual(["first", "second", "third"]);
});

test("bzip2 is read, also in several streams", async () => {
  expect((await read(Buffer.concat([BZIP2, BZIP2]))).tags).toEqual(["ecology", "ecology"]);
});

test("a file's companions are found in its archive, or beside it on disk", async () => {
  const files = {
    "tags.csv": "userId,movieId,tag,timestamp\n1,2,t,3\n",
    "movies.csv.gz": gzipSync("movieId,title\n2,Title\n"),
  };
  expect((await read(zipOf(files))).resources).toEqual({ 2: { title: "Title" } });
  const { records } = await readRecords(join(folderOf(files), "tags.csv"));
  expect(records.at(-1)).toMatchObject({ key: "2", title: "Title" });
});

const LONG = table("t") + Array.from({ length: 50_000 }, (_, row) => `u,${row},t\n`).join("");

test.each([
  ["gz", gzipSync(LONG)],
  ["bz2", BZIP2],
  ["zip", zipOf({ "a.csv": LONG })],
  ["tar.gz", gzipSync(await tarOf({ "a.csv": LONG }))],
])("a %s that is cut off is an error, wherever the cut", async (_, bytes) => {
  for (const length of [bytes.length >> 1, bytes.length - 3]) {
    await expect(read(bytes.subarray(0, length), { skipMalformed: true })).rejects.toThrow(
      "cut off or damaged",
    );
  }
});

test("a zip entry with a wrong checksum is an error", async () => {
  const zip = zipOf({ "a.csv": table("t") });
  zip[zip.indexOf("PK\x01\x02") + 16] ^= 1;
  await expect(read(zip)).rejects.toThrow("wrong checksum");
});

test("an entry's name decides nothing about where it is written", async () => {
  const outside = join(folderOf({}), "escaped.csv");
  const files = { [outside]: table("a"), [`../../../..${outside}`]: table("b") };
  for (const archive of [zipOf(files), await tarOf(files)]) {
    expect((await read(archive)).tags.sort()).toEqual(["a", "b"]);
    expect(existsSync(outside)).toBe(false);
  }
});

test("an archive that unpacks to too much, or is nested too deeply, is refused", async () => {
  const blanks = gzipSync(`${" ".repeat(2 ** 20 - 1)}\n`);
  const bomb = Buffer.concat([gzipSync(table("t")), ...Array(1000).fill(blanks)]);
  for (const bytes of [bomb, gzipSync(bomb)])
    await expect(read(bytes)).rejects.toThrow("200 times its size");
  const nested = [1, 2, 3, 4, 5].reduce((bytes) => gzipSync(bytes), Buffer.from(table("t")));
  await expect(read(nested)).rejects.toThrow("nested 4 deep");
});

test("a workbook is answered with the way to save it", async () => {
  await expect(
    read(zipOf({ "xl/workbook.xml": "<workbook/>", "xl/styles.xml": "<s/>" })),
  ).rejects.toThrow("has to be saved as CSV");
});

test("a link back to an enclosing folder is followed no further", async () => {
  const folder = folderOf({ "a.csv": table("t") });
  symlinkSync(folder, join(folder, "again"));
  expect((await readRecords(folder)).records).toHaveLength(1);
});
