import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

const bookmark = (href, shared, tags) => ({
  href,
  description: "Title",
  extended: "",
  time: "2020-04-03T10:15:00Z",
  shared,
  tags,
});
const EXPORT = [
  bookmark("http://a.example/", "yes", "Web c,d"),
  bookmark("secret", "no", "t"),
  bookmark("bare", "yes", ""),
];

test.each([0, 2])("reads public, tagged bookmarks from JSON indented by %i", async (indent) => {
  const { format, posts, resources, dropped, report } = await read({
    "anna.json": JSON.stringify(EXPORT, null, indent),
  });
  expect(format).toBe("pinboard");
  expect(posts).toEqual([["anna", "http://a.example/", ["web", "c,d"], "2020-04-03T10:15:00Z"]]);
  expect(resources["http://a.example/"].title).toBe("Title");
  expect(dropped).toEqual({ private: 1, "no tags": 1 });
  expect(JSON.stringify(report)).not.toContain("secret");
});

test("tags that start with a period are private", async () => {
  const json = JSON.stringify([bookmark("u", "yes", ".gift books")]);
  expect(await read(json)).toMatchObject({
    tags: ["books"],
    settings: { "private tags left out": "1" },
  });
  expect((await read(json, { includePrivate: true })).tags).toEqual([".gift", "books"]);
});

test("an export that is cut off is an error", async () => {
  await expect(read(lines(JSON.stringify(EXPORT).slice(0, -20)))).rejects.toThrow("not valid JSON");
});
