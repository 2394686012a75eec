import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

const CLEAN = [
  "user,resource,tag,time",
  "007,r1,Café,2020-04-03 10:15:00",
  '7,r2,"a, b",2020-04-25 00:00:00',
];
const POSTS = [
  ["007", "r1", ["café"], "2020-04-03T10:15:00Z"],
  ["7", "r2", ["a, b"], "2020-04-25T00:00:00Z"],
];
const separatedBy = (delimiter) => CLEAN.map((line) => line.replace(/,(?! )/g, delimiter));
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
const OBJECTS = [
  { userId: "007", item_id: "r1", tags: ["Café"], date: "2020-04-03T10:15:00Z" },
  { userId: 7, item_id: "r2", tags: ["a, b"], date: 1587772800 },
];

test.each([
  ["clean CSV", lines(...CLEAN)],
  [
    "a spreadsheet's save",
    ["\uFEFFMy tags;;;", ";;;", ...separatedBy(";"), ";;;", ""].join("\r\n"),
  ],
  ["Unicode text", utf16(separatedBy("\t").join("\r\n"))],
  ["big-endian UTF-16", utf16(lines(...CLEAN)).swap16()],
  ["an old Mac's line ends", CLEAN.join("\r")],
  ["a sep= line", lines("sep=;", ...separatedBy(";"))],
  ["spaces after separators", lines(...CLEAN.map((line) => line.replace(/;|,(?! )/g, "; ")))],
  ["separators at line ends", lines(...CLEAN.map((line) => `${line},`))],
  ["two files joined", lines(CLEAN[0], CLEAN[1], CLEAN[0], CLEAN[2])],
  ["other headers", lines("User ID,movieId,TAG,Created At", ...CLEAN.slice(1))],
  ["JSON Lines", lines(...OBJECTS.map((object) => JSON.stringify(object)))],
  ["a JSON array", JSON.stringify(OBJECTS, null, 1)],
])("%s gives the clean file's posts", async (_, content) => {
  expect(await read(content)).toMatchObject({ format: "table", posts: POSTS });
});

test("Parquet gives them too, over several row groups", async () => {
  const columnData = [
    { name: "user", data: ["007", "7"] },
    { name: "resource", data: ["r1", "r2"] },
    { name: "tag", data: ["Café", "a, b"] },
    { name: "time", data: POSTS.map(([, , , time]) => new Date(time)) },
  ];
  const bytes = Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 1 }));
  expect((await read(bytes)).posts).toEqual(POSTS);
  await expect(read(bytes.subarray(0, -9))).rejects.toThrow("cut off or damaged");
});

test("any titles come back from any delimiter and line end", async () => {
  const title = fc
    .string({ unit: fc.constantFrom(...'a,;\t"\n\r é'.split("")), maxLength: 12 })
    .map((text) => `<${text}>`);
  const layout = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t"),
    newline: fc.constantFrom("\n", "\r\n"),
    quotes: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(title, { minLength: 1 }), layout, async (titles, config) => {
      const rows = titles.map((text, index) => ["u", index, text, "t"]);
      const { resources } = await read(
        Papa.unparse([["user", "item", "title", "tag"], ...rows], config),
      );
      expect(Object.values(resources).map((facts) => facts.title)).toEqual(titles);
    }),
  );
});

test("odd tags are ordinary, and spellings of one tag are one", async () => {
  const odd = ["null", "na", "__proto__", "c++", "a/b", "100%", "#1", "5'"];
  const rows = [...odd, "CAFÉ", "cafe\u0301", "'=sum"].map((tag) => `u,r,${tag}`);
  expect((await read(lines("user,item,tag", ...rows))).tags).toEqual([
    ...odd,
    "café",
    "café",
    "=sum",
  ]);
});

test.each([
  [["a b,c", "d e"], '","', ["a b", "c", "d e"]],
  [["a|b,c", "d|e"], '"|"', ["a", "b,c", "d", "e"]],
  [["a b", "c"], '" "', ["a", "b", "c"]],
  [["<a><b>", "<c>"], '"><"', ["a", "b", "c"]],
  [['["a,b", "c"]', "['d', \"e's\"]", "[]"], undefined, ["a,b", "c", "d", "e's"]],
])("the lists %j are cut at %s", async (cells, separator, expected) => {
  const { tags, settings } = await read(
    Papa.unparse([["user", "item", "tags"], ...cells.map((cell) => ["u", "r", cell])]),
  );
  expect([settings["tag separator"], tags]).toEqual([separator, expected]);
});

test("options map columns, set the separator and give the user", async () => {
  const table = lines("wer,was,womit", "u,r,a b/c");
  await expect(read(table)).rejects.toThrow("--columns");
  const columns = { user: "Wer", resource: "2", tags: "womit" };
  expect((await read(table, { columns, tagSeparator: "/" })).posts).toEqual([
    ["u", "r", ["a b", "c"], undefined],
  ]);
  await expect(read(table, { columns: { ...columns, tags: "womti" } })).rejects.toThrow(
    'Did you mean "womit"?',
  );
  const personal = lines("url,tags,private", "http://a.example/,t,no", "http://b.example/,t,yes");
  expect((await read(personal, { user: "me" })).posts).toEqual([
    ["me", "http://a.example/", ["t"], undefined],
  ]);
});

test.each([
  ["u,r", "line 3: the row has 2 fields where 3 were expected"],
  ["u,r,a,b", "line 3: the row has 4 fields"],
  [",r,t", "line 3: the user name is empty"],
  ['u,r,"a" b', "line 3: text follows a closing quote"],
  ["u,r,a\0", 'line 3: the tag "a\\u0000" holds a NUL'],
  [`u,r,a${"\u0301\u0316".repeat(400_000)}`, "longer than the limit of 1000 bytes"],
])("a malformed row stops the import unless it may be skipped (%#)", async (row, message) => {
  const table = lines("user,item,tag", "u,r,before", row, "u,r,after");
  await expect(read(table)).rejects.toThrow(message);
  expect(await read(table, { skipMalformed: true })).toMatchObject({
    tags: ["before", "after"],
    dropped: { malformed: 1 },
  });
});

test("in a tab-separated file, quotes in whole rows join no rows", async () => {
  const tags = ['"new', 'york"', '"great" film', '"open', "plain", '"last'];
  expect((await read(lines("user\titem\ttag", ...tags.map((tag) => `u\tr\t${tag}`)))).tags).toEqual(
    tags,
  );
});

test("with no header, a row that happens to hold headers' words is data", async () => {
  const columns = { user: "1", resource: "2", tag: "3" };
  expect((await read(lines("u,r,first", "owner,book,label"), { columns })).tags).toEqual([
    "first",
    "label",
  ]);
  expect((await read(lines("user,item,tag", "u,r,first"), { columns })).tags).toEqual(["first"]);
});

test("a quote that swallows other rows cannot be skipped", async () => {
  const table = lines("user,item,tag", 'u,r,"open', "u,r,next");
  await expect(read(table, { skipMalformed: true })).rejects.toThrow(
    "line 2: a quote is opened here",
  );
});

test.each([
  ['{"user":"u","item":"r","tag":"\\ud83d"}', "half a surrogate pair"],
  ['{"user":12345678901234567890,"item":"r","tag":"t"}', "too large to be exact"],
  ['{"user":{"id":1},"item":"r","tag":"t"}', "an object where one value"],
  [
    `${'{"user":"u","item":"r","tag":"t"}\n'.repeat(600)}{"user":"u","item":"r","tag":"t","time":1}`,
    "--columns time=time",
  ],
])("JSON that would be misread is refused (%#)", async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});
