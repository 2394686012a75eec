import fc from "fast-check";
import { expect, test } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { Names, UNKNOWN } from "../../src/folksonomy/names.ts";
import { normalizeTag } from "../../src/folksonomy/normalize-tag.ts";
import { selectPosts } from "../../src/folksonomy/select-posts.ts";
import { anyPosts } from "../support/arbitraries.ts";
import { namedPosts } from "../support/posts.ts";

const scattered = [
  { user: "ann", resource: "r1", tags: ["b", "a"], time: 30 },
  { user: "ann", resource: "r2", tags: ["a"], time: 20 },
  { user: "ann", resource: "r1", tags: ["c", "B"], time: 10 },
];

test("rows of one user and resource are one post, with the time of the earliest", () => {
  const folksonomy = buildFolksonomy(scattered);
  expect(namedPosts(folksonomy)).toEqual([
    { user: "ann", resource: "r1", tags: ["b", "a", "c"], time: 10 },
    { user: "ann", resource: "r2", tags: ["a"], time: 20 },
  ]);
  expect([...folksonomy.posts.assignedAt]).toEqual([10, 30, 10, 20]);
});

test("a selection leaves out later assignments, and posts that have no other", () => {
  expect(namedPosts(selectPosts(buildFolksonomy(scattered), () => true, 20))).toEqual([
    { user: "ann", resource: "r1", tags: ["b", "c"], time: 10 },
  ]);
});

test("a user's posts are in time order, ties in the order of import", () => {
  fc.assert(
    fc.property(anyPosts, (posts) => {
      const folksonomy = buildFolksonomy(posts);
      const all = namedPosts(folksonomy).map((post, id) => ({ ...post, id }));
      const own = all.filter((post) => post.user === "u0").toSorted((a, b) => a.time - b.time);
      const found = folksonomy.postsOfUser(folksonomy.users.idOf("u0"));
      expect([...found]).toEqual(own.map((post) => post.id));
    }),
  );
});

test("every name finds its id, also when it was appended", () => {
  const anyNames = fc.uniqueArray(fc.string({ unit: "grapheme", minLength: 1 }));
  fc.assert(
    fc.property(anyNames, fc.nat(10), (all, cut) => {
      const first = Names.of(all.slice(0, cut));
      const names = first.with(all.slice(cut));
      const sibling = first.with(["\0another"]);
      expect(all.map((name) => names.idOf(name))).toEqual(all.map((_, id) => id));
      expect(all.map((_, id) => names.nameOf(id))).toEqual(all);
      expect(names.idOf("\0another")).toBe(UNKNOWN);
      expect(sibling.idOf("\0another")).toBe(first.size);
    }),
  );
});

test("names are ordered by code point, not by UTF-16 unit", () => {
  expect(Names.of(["\uff5e", "😀"]).compare(0, 1)).toBeLessThan(0);
});

test("case, padding and decomposed accents do not make another tag", () => {
  expect(["Café", "CAFÉ", " cafe\u0301 "].map(normalizeTag)).toEqual(["café", "café", "café"]);
});

test("work that needs times says that they are missing", () => {
  const folksonomy = buildFolksonomy([{ user: "ann", resource: "r1", tags: ["a"] }]);
  expect(() => folksonomy.requireTimes("BLL")).toThrow("times are missing for 1 of 1 posts");
});

test("an endless run of accents is left as it is, since ordering it would take minutes", () => {
  const tag = `a${"\u0301\u0316".repeat(400_000)}`;
  expect(normalizeTag(tag) === tag).toBe(true);
});

test("users and resources are trimmed and composed, as on import", () => {
  const posts = [
    { user: "Zoe\u0308 ", resource: " r", tags: ["a"] },
    { user: "Zoë", resource: "r", tags: ["b"] },
  ];
  expect(namedPosts(buildFolksonomy(posts))).toMatchObject([
    { user: "Zoë", resource: "r", tags: ["a", "b"] },
  ]);
});

test("names keep their ids while the hash table is extended and outgrown", () => {
  const all = Array.from({ length: 3000 }, (_, id) => `name ${id}`);
  let names = Names.of([]);
  while (names.size < all.length) names = names.with(all.slice(names.size, names.size + 100));
  expect(all.map((name) => names.idOf(name))).toEqual([...all.keys()]);
});
