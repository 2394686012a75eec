import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { DESCRIBE_FILES, IMPORT_FILES } from "../../src/api/importing/operation.ts";
import { inPlainWords, OPTION_TITLES } from "../../src/api/importing/plain-words.ts";
import { useFolkscope } from "../support/folkscope.ts";

const folkscope = useFolkscope();
const describeText = async (text) =>
  (await folkscope.query(DESCRIBE_FILES, { files: [{ name: "a.csv", text }] })).describeFiles[0];

test("a table's columns come with their examples, and with roles by header or by contents", async () => {
  const { format, columns } = await describeText(
    "who,url,mood\nann,http://a.example/,calm\nann,http://b.example/,loud\n",
  );
  expect(format).toBeNull();
  expect(columns).toMatchObject([
    { name: "who", header: "who", examples: ["ann"], role: null, suggestedRole: "user" },
    { name: "url", role: "url", suggestedRole: null },
    { name: "mood", examples: ["calm", "loud"], suggestedRole: "tag" },
  ]);
});

test("a column with no header of its own is named by its position", async () => {
  const names = async (text) => (await describeText(text)).columns.map(({ name }) => name);
  expect(await names("user,resource,tag,tag\nann,r,a,b\n")).toEqual([
    "user",
    "resource",
    "tag",
    "4",
  ]);
  expect(await names("1,20,jazz,2015-01-01\n2,21,rock,2015-01-02\n")).toEqual(["1", "2", "3", "4"]);
});

test("a file that only holds another's titles is not described", async () => {
  const files = [
    { name: "movies.csv", text: "movieId,title,genres\n2,Up,Comedy|Drama\n" },
    { name: "tags.csv", text: "userId,movieId,tag,timestamp\n1,2,t,3\n" },
  ];
  const { describeFiles } = await folkscope.query(DESCRIBE_FILES, { files });
  expect(describeFiles).toMatchObject([{ path: "tags.csv", format: "movielens" }]);
});

test("a log's addresses are no examples", async () => {
  const row = '192.0.2.1,2015-01-01 10:00:00,/tag/a,GET,200,"Mozilla/5.0 (X11; Linux)"\n';
  const description = await describeText(`ip,time,path,method,status,agent\n${row}${row}`);
  expect(description.columns).toHaveLength(6);
  expect(JSON.stringify(description)).not.toContain("192.0.2.1");
});

test("a compressed upload is described, for a token that may write", async () => {
  const body = new FormData();
  body.append("file", new Blob([gzipSync("user,item,tag\nann,r,t\n")]), "posts.csv.gz");
  const response = await folkscope.server.fetch("/describe-files", { method: "POST", body });
  expect((await response.json()).data.describeFiles).toMatchObject([
    { format: "table", columns: [{ role: "user" }, { role: "resource" }, { role: "tag" }] },
  ]);
  const url = `${folkscope.server.origin}/describe-files`;
  expect((await fetch(url, { method: "POST" })).status).toBe(401);
});

test("plainWords names an option by its title, and the default by its flag", async () => {
  const files = [{ name: "days.csv", text: "user,resource,tag,time\nann,r,t,03/04/2020\n" }];
  const preview = (plainWords) =>
    folkscope.query(IMPORT_FILES, { dataset: "d", files, options: { dryRun: true, plainWords } });
  await expect(preview(true)).rejects.toMatchObject({
    code: "BAD_FILE",
    message: expect.stringContaining("“Date order: day first” or “Date order: month first”."),
  });
  await expect(preview(null)).rejects.toThrow("--date-order DMY");
});

test.each([
  ["use --skip-malformed.", "use “Skip malformed rows”."],
  ["--tag-separator would have no effect", "“Tag separator” would have no effect"],
  ["use --route '/t/:tag' --route '/*'.", "use “Routes: /t/:tag /*”."],
  ["try --columns user=who,tag=2 with --dry-run.", "try “Columns: user=who,tag=2”."],
  [String.raw`try --columns 'user=Who'\''s it'.`, "try “Columns: user=Who's it”."],
  [
    'there is no column "--user". Use --user NAME.',
    'there is no column "--user". Use “Whose posts”.',
  ],
])("in plain words: %s", (message, expected) => {
  expect(inPlainWords(message)).toBe(expected);
});

test("every flag that the importer's messages name has a title", () => {
  const sources = ["src/formats", "src/importing"].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => file.endsWith(".ts"))
      .map((file) => readFileSync(`${folder}/${file}`, "utf8")),
  );
  const flags = new Set(sources.join().match(/(?<=[ "`])--[a-z][a-z-]+/g));
  expect(flags.size).toBeGreaterThan(10);
  expect([...flags].filter((flag) => !OPTION_TITLES[flag])).toEqual(["--dry-run"]);
});

test("a client learns what its token allows, and which formats there are", async () => {
  const { scopes, importFormats } = await folkscope.query("{ scopes importFormats }");
  expect(scopes.toSorted()).toEqual(["READ", "RESEARCH", "WRITE"]);
  expect(importFormats).toContain("bookmarks");
});
