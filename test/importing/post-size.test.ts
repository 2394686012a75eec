import { expect, test } from "vitest";
import { IMPORT_FILES } from "../../src/api/importing/operation.ts";
import { contentsOf } from "../support/contents.ts";
import { lines, read } from "../support/files.ts";
import { useFolkscope } from "../support/folkscope.ts";

const folkscope = useFolkscope();

const tags = (count, from = 0) => Array.from({ length: count }, (_, at) => `t${from + at}`);
const table = (rows) => lines("user,item,tag", ...rows);
const rowsOf = (names) => names.map((tag) => `u,r,${tag}`);

function importTexts(dataset, ...texts) {
  const files = texts.map((text, at) => ({ name: `${at}.csv`, text }));
  return folkscope.query(IMPORT_FILES, { dataset, files });
}

test("the row with a post's 1,001st tag is malformed, and repeated tags do not count", async () => {
  const list = lines("user,item,tags", `u,r,${tags(50_000).join("|")}`);
  await expect(read(list)).rejects.toThrow(
    "line 2: the post has more than the limit of 1,000 tags",
  );
  const rows = table(rowsOf([...tags(1000), ...tags(1002)]));
  await expect(read(rows)).rejects.toThrow("line 2002");
  expect((await read(rows, { skipMalformed: true })).dropped).toEqual({ malformed: 2 });
});

test("the limit also holds for rows that lie apart, in other files or in later imports", async () => {
  const refusal = 'The post of "u" on "r" has more than the limit of 1,000 tags.';
  const apart = rowsOf(tags(1001)).flatMap((row) => [row, "v,r,t"]);
  await expect(importTexts("apart", table(apart))).rejects.toThrow(refusal);
  const [first, second] = [table(rowsOf(tags(600))), table(rowsOf(tags(600, 401)))];
  await expect(importTexts("files", first, second)).rejects.toThrow(refusal);

  await importTexts("later", first);
  await expect(importTexts("later", second)).rejects.toThrow(refusal);
  await importTexts("later", table(rowsOf(tags(600, 400))));
  const [post] = (await contentsOf(folkscope, "later")).posts;
  expect(post.tags.map(([name]) => name)).toEqual(tags(1000));
});

test("a mutation may replace a post's 1,000 tags by 1,000 others, but by no more", async () => {
  await importTexts("saved", table(rowsOf(tags(1000))));
  const save = (names) =>
    folkscope.query(
      `mutation ($names: [String!]!) {
        savePost(dataset: "saved", post: { user: "u", resource: "r", tags: $names }) { id } }`,
      { names },
    );
  await save(tags(1000, 1000));
  expect((await contentsOf(folkscope, "saved")).posts[0].tags).toHaveLength(1000);
  await expect(save(tags(1001))).rejects.toThrow(/1,?000/);
});
