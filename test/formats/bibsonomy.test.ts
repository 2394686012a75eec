import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

const AT = "2008-01-02 03:04:05";

function bibtex(content, hash, title) {
  const fields = Array(35).fill("\\N");
  Object.assign(fields, {
    0: content,
    26: "An abstract\\\nof two lines\\\twith a tab",
    28: hash,
    31: title,
  });
  return fields.join("\t");
}

const DUMP = {
  tas: lines(
    `1\tWeb\t10\t1\t${AT}`,
    `2\ta\\\\b\t11\t1\t${AT}`,
    `2\tgraphs\t12\t2\t${AT}`,
    `2\timported\t12\t2\t${AT}`,
    `2\tdblp-import\t12\t2\t${AT}`,
    `2\tlost\t99\t2\t${AT}`,
    `3\tpills\t13\t1\t${AT}`,
  ),
  bookmark: lines(
    `10\taaa\thttp://a.example/\tFirst\t\\N\t${AT}`,
    `11\taaa\thttp://a.example/\tTwo\\\nlines\tends in a backslash\\\\\t${AT}`,
    `13\tbbb\thttp://spam.example/\tSpam\t\t${AT}`,
  ),
  bibtex: lines(bibtex(12, "ccc", "On {G}raphs")),
  user: lines("1\t0", "2\t0", "3\t1"),
  relation: lines(`1\ta\tb\t${AT}`),
};

test("joins assignments to hashes, across escaped tabs and line breaks", async () => {
  const { format, posts, resources, dropped, skipped } = await read(DUMP);
  expect(format).toBe("bibsonomy");
  expect(posts).toEqual([
    ["1", "aaa", ["web"], "2008-01-02T03:04:05Z"],
    ["2", "aaa", ["a\\b"], "2008-01-02T03:04:05Z"],
    ["2", "ccc", ["graphs"], "2008-01-02T03:04:05Z"],
  ]);
  expect(resources).toEqual({
    aaa: { title: "Two\nlines", url: "http://a.example/", isPublication: false },
    ccc: { title: "On {G}raphs", isPublication: true },
  });
  expect(dropped).toEqual({ "only automatic tags": 2, "no such resource": 1, spammer: 1 });
  expect(skipped).toEqual(["relation"]);
});

test("keeps spammers on request, marked as such", async () => {
  const { tags, records } = await read(DUMP, { includeSpammers: true });
  expect(tags).toContain("pills");
  expect(records.filter(({ kind }) => kind === "user")).toMatchObject([
    { name: "3", isSpammer: true },
  ]);
});

test("pairs the challenge's spam files with one another", async () => {
  const spam = {
    tas_spam: lines(`3\tcheap\t10\t1\t${AT}`),
    bookmark_spam: lines(`10\tddd\thttp://spam.example/\tSpam\t\t${AT}`),
  };
  expect((await read({ ...DUMP, ...spam })).tags).not.toContain("cheap");
  const { posts } = await read({ ...DUMP, ...spam }, { includeSpammers: true });
  expect(posts.at(-1).slice(0, 3)).toEqual(["3", "ddd", ["cheap"]]);
});

test("content ids are never taken for resources", async () => {
  await expect(read({ tas: DUMP.tas })).rejects.toThrow(
    'the file "bookmark", which is not beside it',
  );
});

test.each([",", ";", "|", " ", ", "])(
  "assignments separated by %j are refused by name",
  async (mark) => {
    await expect(read({ ...DUMP, tas: DUMP.tas.replaceAll("\t", mark) })).rejects.toThrow(
      /\/tas: its rows are not five unquoted fields separated by tabs/,
    );
  },
);
