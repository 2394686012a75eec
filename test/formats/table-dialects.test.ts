import { parquetWriteBuffer } from "hyparquet-writer";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { zipOf } from "../support/archives.ts";
import { lines, read } from "../support/files.ts";

const withTags = (header, ...cells) =>
  Papa.unparse([["user", "item", header], ...cells.map((cell) => ["u", "r", cell])]);

test.each([
  ["PostgreSQL", ['{owls,"sea birds",NULL}', "{}", String.raw`{"a,\"b\""}`]],
  ["DuckDB", ["[owls, sea birds, NULL]", "[]", `['a,"b"']`]],
  ["Spark", ["WrappedArray(owls, sea birds, null)", "null", `ArraySeq('a,"b"')`]],
  ["NumPy", ["['owls' None\n 'sea birds']", "[]", `array(['a,"b"'], dtype=object)`]],
  ["NumPy 2", ["[np.str_('owls'), np.str_('sea birds')]", "nan", `[np.str_('a,"b"')]`]],
  ["Python", [String.raw`[u'owls', 'sea\x20birds', None]`, "set()", `('a,"b"',)`]],
  ["Python's sets", ["{'owls', 'sea birds'}", `{'a,"b"'}`]],
  ["Python's bytes", ["[b'owls', b'sea birds']", `frozenset({'a,"b"'})`]],
  ["an API", ['[{"id":1,"name":"owls"},{"name":"sea birds"}]', `[{'term': 'a,"b"'}]`]],
  ["R", ['c("owls", "sea birds")', "character(0)", String.raw`c("a,\"b\"")`]],
])("reads lists as %s prints them", async (_, cells) => {
  expect((await read(withTags("tags", ...cells))).tags).toEqual(["owls", "sea birds", 'a,"b"']);
});

test("brackets around a few tags are part of them, and a shortened list is refused", async () => {
  const { tags } = await read(withTags("tags", "a,b", "[solved]", "c,d"));
  expect(tags).toContain("[solved]");
  expect((await read(withTags("tag", "[solved]", "[wip]"))).tags).toEqual(["[solved]", "[wip]"]);
  expect((await read(withTags("tag", "['a', 'b']", "['c']"))).tags).toEqual(["a", "b", "c"]);
  await expect(read(withTags("tags", "['a' 'b' ... 'y' 'z']"))).rejects.toThrow("not whole");
  await expect(read(withTags("tags", "[a]", "[b, c]", "[d, e..."))).rejects.toThrow("not whole");
});

test.each([
  ["R's write.csv", ['"","user","item","tag"', '"1","u","r",NA', '"2","u","r","NA"']],
  ["readr", ["user,item,tag,time", "u,r,NA,1", 'u,r,"NA",NA']],
  ["pandas", ["user,item,tag", "u,r,<NA>", "u,r,NA"]],
  ["R's write.table", ['"user"\t"item"\t"tag"', '"1"\t"u"\t"r"\tNA', '"2"\t"u"\t"r"\t"NA"']],
  ["an SQL client", ["user,item,tag,score", "u,r,NULL,1", "u,r,NA,NULL"]],
  ["a database dump", ["user\titem\ttag", "u\tr\t\\N", "u\tr\tNA"]],
])("a missing value of %s is no tag, and the text NA is one", async (_, rows) => {
  expect(await read(lines(...rows))).toMatchObject({ tags: ["na"], dropped: { "no tags": 1 } });
});

test("a column of row names with no header is reported as unnamed", async () => {
  const { settings } = await read(lines('"","user","item","tag","note"', '"1","u","r","t","n"'));
  expect(settings["columns not read"]).toBe("(unnamed), note");
});

test.each([
  ["posted_date,posted_time", "2020-07-01,10:00"],
  ["time", "Wed Jul 01 2020 12:00:00 GMT+0200 (Central European Summer Time)"],
  ["time", "Wed Jul 01 10:00:00 +0000 2020"],
  ["time", "2020-07-01 12:00:00 +0200 CEST"],
  ["time", "2020/07/01 12:00:00 PM GMT+2"],
  ["year,month,day,hour", "2020,7,1,10"],
  ["date,date_added", "1999,2020-07-01 10:00"],
])("the time is read from %s", async (headers, cells) => {
  const { times } = await read(lines(`user,item,tag,${headers}`, `u,r,t,${cells}`));
  expect(times).toEqual(["2020-07-01T10:00:00Z"]);
});

const TEXT = { type: "BYTE_ARRAY", converted_type: "UTF8" };

/** One post, with further columns given as a name, a type and a value. */
function parquet(...more) {
  const columns = [...["user", "item", "tag"].map((name) => [name, TEXT, "a"]), ...more];
  const schema = columns.map(([name, type]) => ({ name, repetition_type: "OPTIONAL", ...type }));
  return Buffer.from(
    parquetWriteBuffer({
      columnData: columns.map(([name, , value]) => ({ name, data: [value] })),
      schema: [{ name: "root", num_children: columns.length }, ...schema],
    }),
  );
}

test.each([
  [false, "2020-07-01T14:00:00Z"],
  [true, "2020-07-01T10:00:00Z"],
])(
  "a Parquet time that is adjusted to UTC (%s) is %s in New York",
  async (isAdjustedToUTC, time) => {
    const type = {
      type: "INT64",
      logical_type: { type: "TIMESTAMP", isAdjustedToUTC, unit: "MICROS" },
    };
    const file = parquet(["time", type, BigInt(Date.UTC(2020, 6, 1, 10)) * 1000n]);
    expect((await read(file, { timeZone: "America/New_York" })).times).toEqual([time]);
  },
);

test("a Parquet TIME goes with its DATE, and is no time by itself", async () => {
  const date = ["date", { type: "INT32", converted_type: "DATE" }, 18444];
  const clock = ["time", { type: "INT64", converted_type: "TIME_MICROS" }, 36_000_000_000n];
  expect((await read(parquet(date, clock))).times).toEqual(["2020-07-01T10:00:00Z"]);
  await expect(read(parquet(clock))).rejects.toThrow('"10:00:00.000" is not a time');
});

test("a Parquet column that cannot be decoded matters only if it is used", async () => {
  const bytes = (name) => [name, { type: "BYTE_ARRAY" }, Uint8Array.of(0xff, 0xfe)];
  expect((await read(parquet(bytes("thumbnail"), bytes("session")))).tags).toEqual(["a"]);
  await expect(read(parquet(bytes("title")))).rejects.toThrow('the column "title"');
});

test("Hive's folders are columns, and the files that describe others are skipped", async () => {
  const { times, skipped } = await read({
    _metadata: "PAR1",
    _SUCCESS: "",
    "date=2020-01-01 10%3A30/part-0.parquet": parquet(),
    "date=__HIVE_DEFAULT_PARTITION__/part-0.parquet": parquet(),
    "year=2021/month=2/day=3/part-0.csv": "user,item,tag\nu,r,t",
  });
  expect(times).toEqual(["2020-01-01T10:30:00Z", undefined, "2021-02-03T00:00:00Z"]);
  expect(skipped).toEqual(["_SUCCESS", "_metadata"]);
  const delta = { "a.parquet": parquet(), "_delta_log/00000000000000000001.json": "{}" };
  await expect(read(delta)).rejects.toThrow("Delta table");
});

test("a zip in Deflate64 is told to be unpacked", async () => {
  const zip = zipOf({ "a.csv": "user,item,tag\nu,r,t" });
  zip.writeUInt16LE(9, zip.indexOf("PK\x01\x02") + 10);
  await expect(read(zip)).rejects.toThrow("Deflate64, which is not read. Unpack it first.");
});

test("R's file keeps its meaning with quotes around every cell, or its row names last", async () => {
  const rows = ['"user","item","tag","time",""', '"u","r","NA","NA","1"', '"u","r","t","NA","2"'];
  expect((await read(lines(...rows))).tags).toEqual(["t"]);
});

test.each([
  ["psql", [" user | item | tags", "------+------+------", " u    | r    | {a,b}", "(1 row)"]],
  [
    "MySQL",
    ["+-----+---+", "| user | item | tags |", "+-----+---+", "| u | r | a,b |", "+-----+---+"],
  ],
  ["Markdown", ["| user | item | tags |", "|:---|---|---|", "| u | r | a,b |"]],
  ["Spark", ["user,item,tags", String.raw`u,r,"[\"a\",\"b\"]"`]],
])("reads a table as %s writes it", async (_, rows) => {
  expect((await read(lines(...rows))).posts).toEqual([["u", "r", ["a", "b"], undefined]]);
});

test("a list of lists is refused", async () => {
  await expect(read(withTags("tags", "{{a,b},{c,d}}"))).rejects.toThrow("holds lists or objects");
});

test("a no-break space in a tag is a space", async () => {
  expect((await read(withTags("tags", "sea\u00A0birds,owls"))).tags).toEqual(["sea birds", "owls"]);
});

test("ids that a data frame wrote as 12.0 are whole again, unless others in the column are not", async () => {
  const { posts } = await read(lines("user,item,tag", "1.0,1.0,2.0", "12.0,1.5,2.0"));
  expect(posts.map((post) => post.slice(0, 3))).toEqual([
    ["1", "1.0", ["2.0"]],
    ["12", "1.5", ["2.0"]],
  ]);
  expect((await read(lines("user,gender", "12.0,f"))).records[0].name).toBe("12");
  expect((await read(lines("user,time,target", "12.0,1,A"))).clicks).toEqual(["12 none > NAMED:A"]);
});

test("a row of nulls is counted as empty", async () => {
  const rows = ['{"user":"u","item":"r","tag":"t"}', '{"user":null,"item":null,"tag":null}'];
  expect(await read(lines(...rows))).toMatchObject({ tags: ["t"], dropped: { empty: 1 } });
});
