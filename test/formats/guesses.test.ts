import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

const messageOf = (content, options) => read(content, options).then(JSON.stringify, String);

/** The `--columns` that the message for this table proposes. */
async function proposedColumns(table) {
  const [, quoted, plain] = /--columns (?:'([^']+)'|(\S+))/.exec(await messageOf(table));
  const columns = {};
  for (const [role, name] of (quoted ?? plain).split(",").map((pair) => pair.split("=")))
    (columns[role] ??= []).push(name);
  return columns;
}

const ROWS = [
  'Ann,https://a.example/,"owls, sea birds",3/25/2020',
  "Bo,https://a.example/,owls,3/4/2020",
];
const POSTS = [
  ["Ann", "https://a.example/", ["owls", "sea birds"], "2020-03-25T00:00:00Z"],
  ["Bo", "https://a.example/", ["owls"], "2020-03-04T00:00:00Z"],
];

test.each([
  ["unknown headers", lines("Pupil,Web address,Subjects,Noted on", ...ROWS)],
  ["one known header", lines("user,Web address,Subjects,Noted on", ...ROWS)],
  ["no header", lines(...ROWS)],
  [
    "a column for each tag",
    lines(
      "Pupil,Link,Subject 1,Subject 2,Noted on",
      "Ann,https://a.example/,owls,sea birds,3/25/2020",
      "Bo,https://a.example/,owls,,3/4/2020",
    ),
  ],
])("following the message for a table with %s gives its posts", async (_, table) => {
  expect((await read(table, { columns: await proposedColumns(table) })).posts).toEqual(POSTS);
});

test("the message lists headers but no data, and proposes nothing for a catalogue", async () => {
  const bands = Array.from({ length: 40 }, (_, at) => `${at}\tBand ${at}\thttp://b.example/${at}`);
  const message = await messageOf(lines("no\tband\tsite", ...bands));
  expect(message).toContain('"no", "band", "site"');
  expect(message).toContain("user=NAME");
  expect(await messageOf(lines(...ROWS))).not.toContain("Ann");
});

test("paths under unknown headers are proposed as requests", async () => {
  const table = lines("Pupil,Came by,Saw", "Ann,/tag/a,/tag/b");
  expect((await read(table, { columns: await proposedColumns(table) })).clicks).toEqual([
    "Ann TAG:a > TAG:b",
  ]);
});

test("columns given by position do not make a post of the header", async () => {
  const columns = { user: "1", resource: "2", tags: "3", time: "4" };
  expect((await read(lines("Pupil,Web address,Subjects,On", ...ROWS), { columns })).posts).toEqual(
    POSTS,
  );
});

test("numbered columns of tags are all read", async () => {
  const { tags } = await read(lines("user,item,Tag 1,Tag 2,Tag 3", "u,r,a,b,", "v,r,c,,"));
  expect(tags).toEqual(["a", "b", "c"]);
});

test("the author of a work is not who tagged it", async () => {
  const table = lines("Title,Author,ISBN,Keywords", "Emma,Jane Austen,1,novel");
  expect(await messageOf(table)).toContain("--user NAME");
  expect((await read(table, { user: "me" })).posts).toEqual([["me", "1", ["novel"], undefined]]);
  const byTitle = await read(lines("Title,Author,Keywords", "Emma,Austen,novel"), { user: "me" });
  expect(byTitle.posts).toEqual([["me", "Emma", ["novel"], undefined]]);
});

test.each([
  ["a renamed time", "userID\tartistID\ttagID\tZeit", "tags.dat", "tagID\ttagValue\n7\trock\n"],
  ["a renamed item", "user\titem\ttagID\ttime", "tags.dat", "tagID\ttagValue\n7\trock\n"],
  ["names in a CSV file", "user\titem\ttag_id\ttime", "tags.csv", "id,name\n7,rock\n"],
])("with %s, tag ids still get their names", async (_, header, name, names) => {
  const { posts } = await read({ "a.dat": lines(header, "1\t2\t7\t1238536800000"), [name]: names });
  expect(posts).toEqual([["1", "2", ["rock"], "2009-03-31T22:00:00Z"]]);
});

const TABLE = lines("user,item,tag,score", "u,r,t,1");

test.each([
  [TABLE, { user: "me" }, "--user would have no effect"],
  [TABLE, { hypothesis: "h" }, "--hypothesis would have no effect"],
  [TABLE, { timeZone: "Europe/Vienna" }, "--time-zone would have no effect"],
  [TABLE, { columns: { weight: "score" } }, "--columns weight=score would have no effect"],
  [TABLE, { columns: { user: ["user", "item"] } }, 'The role "user" is given twice'],
  [TABLE, { columns: { private: "item", resource: "score" } }, "neither true nor false"],
  ['{"user":"u","item":"r","tags":["a/b"]}', { tagSeparator: "/" }, "would have no effect"],
  ['"1";"2";"30";"a/b";""', { tagSeparator: "/" }, "--tag-separator would have no effect"],
  ["a b\nb a c", { since: 5 }, "--since would have no effect"],
])("an option that cannot take effect is refused (%#)", async (content, options, message) => {
  await expect(read(content, options)).rejects.toThrow(message);
});

test("an option is enough if one of the files follows it", async () => {
  const files = { "a.csv": TABLE, "b.bib": "@book{k, keywords = {t}}" };
  expect((await read(files, { user: "me" })).posts.map(([user]) => user)).toEqual(["u", "me"]);
});

test("JSON by columns is not taken for one row", async () => {
  const byColumns = JSON.stringify({ user: { 0: "u" }, item: { 0: "r" }, tag: { 0: "t" } });
  expect(await messageOf(byColumns)).toContain("neither JSON Lines nor an array of objects");
});

test("the proposal goes by hints in the headers, and makes no user of a book's author", async () => {
  const questions = lines("Post Link,OwnerUserId,Tags", "5,8,<a><b>");
  expect(await proposedColumns(questions)).toEqual({
    user: ["OwnerUserId"],
    resource: ["Post Link"],
  });
  const books = lines("Book Id,Title,Author,Bookshelves", '5,Emma,"Austen, Jane","novel, old"');
  expect(await messageOf(books)).toContain("try --user NAME --columns tags=Bookshelves");
  expect(await messageOf(lines("user,item,rating", "u,r,4", "u,s,5"))).toContain("tag=NAME");
});

test("a square matrix is told how to be written", async () => {
  expect(await messageOf(lines(",A,B", "A,0,1", "B,1,0"))).toContain("one row for each cell");
});
