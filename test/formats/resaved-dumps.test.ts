import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

const TIME = "2020-04-03 10:15:00";
const POST = ["1", "2", ['a "b"'], "2020-04-03T10:15:00Z"];

test.each([
  ["citeulike", `"2"|"1"|"${TIME}"|"a ""b"""`],
  ["citeulike", `2| 1| ${TIME}| a "b"`],
  ["pints", `"${TIME}"\t"1"\t"2"\t"a ""b"""`],
])("a dump of %s may have quotes or spaces around its fields", async (format, row) => {
  expect(await read(lines(row))).toMatchObject({ format, posts: [POST] });
});

test("HetRec may have times in seconds, and ids with a point", async () => {
  const { posts, resources } = await read({
    "a.dat": lines("userID\tartistID\ttagID\ttimestamp", "1.0\t2.0\t3.0\t1585908900"),
    "tags.dat": lines("tagID\ttagValue", '3.0\ta "b"'),
    "artists.dat": lines("id\tname", "2.0\tOwls"),
  });
  expect([posts, resources]).toEqual([[POST], { 2: { title: "Owls" } }]);
});

test("MovieLens keeps its titles with a further column, and ids with a point", async () => {
  const { resources } = await read({
    "tags.csv": lines("userId,movieId,tag,timestamp,note", "1,2,a,1585908900,x"),
    "movies.csv": lines("movieId,title", "2.0,Owls"),
  });
  expect(resources).toEqual({ 2: { title: "Owls" } });
});

test("BibSonomy may have a tab at the end of its rows, but no changed ids", async () => {
  const dump = { tas: `1\ta "b"\t7\t1\t${TIME}\t\n`, bookmark: `7\t2\tu\tt\t\\N\t${TIME}\t\n` };
  expect((await read(dump)).posts).toEqual([POST]);
  await expect(read({ ...dump, user: "1.0\t1\n" })).rejects.toThrow('the id "1.0" is not a whole');
});

test("Stack Exchange's watermark is also left out of a table", async () => {
  const { dropped } = await read(lines("Id,OwnerUserId,Tags", "5,8,|a|", "1000000001,-1,|a|"));
  expect(dropped).toEqual({ "the dump's watermark": 1 });
});

test.each([
  ["quotes around its fields", ['"A"\t"""B"""\t"link"\t"12"']],
  ["counts with a point", ['A\t"B"\tlink\t12.0']],
  [
    "the columns of 2015",
    ["prev_id\tcurr_id\tn\tprev_title\tcurr_title\ttype", '5\t6\t12\tA\t"B"\tlink'],
  ],
])("a clickstream may have %s", async (_, rows) => {
  expect(await read(lines(...rows))).toMatchObject({
    clicks: ['- NAMED:A > NAMED:"B"'],
    requests: [{ count: 12, linkType: "link" }],
  });
});

test("a page's text is the same whichever system saved it", async () => {
  const { records } = await read({
    "A.txt": "Bees fly. \r\nAnts walk.",
    "B.txt": "Bees fly.\rAnts walk.",
  });
  const text = [["text", "Bees fly.\nAnts walk."]];
  expect(records.map(({ attributes }) => attributes)).toEqual([text, text]);
});

test("Scopus' keywords are tags, and Instapaper's early exports have no times", async () => {
  expect((await read("@article{k, author_keywords = {a; b}}")).tags).toEqual(["a", "b"]);
  expect(
    (await read(lines("URL,Title,Selection,Folder", "https://a.example/,A,,Owls"))).tags,
  ).toEqual(["owls"]);
});
