import fc from "fast-check";
import { expect, test } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { listVariants } from "../../src/folksonomy/variants/list-variants.ts";
import {
  keysOf,
  readSpelling,
  spellingDifference,
} from "../../src/folksonomy/variants/spelling.ts";
import { communityPosts } from "../support/communities.ts";

const differenceOf = (left, right) => spellingDifference(readSpelling(left), readSpelling(right));

test.each([
  ["hip-hop", "hiphop", "PUNCTUATION"],
  ["café", "cafe", "PUNCTUATION"],
  ["web2.0", "web20", "PUNCTUATION"],
  ["libraries", "library", "PLURAL"],
  ["rock classic", "classic-rock", "WORD_ORDER"],
  ["blog", "blogging", "ENDING"],
  ["reggae", "regae", "TYPO"],
  ["receive", "recieve", "TYPO"],
  ["ai", "artificial-intelligence", "INITIALS"],
  ["python2", "python3", undefined],
  ["1.0", "10", undefined],
  ["c", "c++", undefined],
  ["java", "lava", undefined],
  ["🙂", "🙁", undefined],
])("%s and %s differ by %s", (left, right, difference) => {
  expect([differenceOf(left, right), differenceOf(right, left)]).toEqual([difference, difference]);
});

test("names that are alike share a key, so the index finds them", () => {
  const name = fc.string({ unit: fc.constantFrom("a", "b", "s", "-"), minLength: 3, maxLength: 7 });
  fc.assert(
    fc.property(name, name, (left, right) => {
      fc.pre(differenceOf(`ab${left}`, `ab${right}`) !== undefined);
      const [keys, others] = [left, right].map((end) => keysOf(readSpelling(`ab${end}`)));
      expect([...keys].some((key) => others.has(key))).toBe(true);
    }),
  );
});

/** Half of the music lovers say "swing" for "jazz", and one of them mistyped "piano". */
const folksonomy = buildFolksonomy([
  ...communityPosts().map((post) => ({
    ...post,
    tags: post.tags.map((tag) => (tag === "jazz" && /[012]$/.test(post.user) ? "swing" : tag)),
  })),
  { user: "music-user-0", resource: "new", tags: ["pinao"] },
]);
const nameOf = (tag) => folksonomy.tags.nameOf(tag);
const list = (query) => listVariants(folksonomy, { filter: {}, first: 10, ...query });

test("a twin with an unrelated name comes before the tags that it shares posts with", () => {
  const [first] = list({ tag: folksonomy.tags.idOf("jazz") }).pairs;
  expect(nameOf(first.variant)).toBe("swing");
  expect(first).toMatchObject({ spelling: undefined, sharedPosts: 0 });
  expect(first.sharedCompanions.map(nameOf).sort()).toEqual(["blues", "piano"]);
});

test("tags that are only used together are no candidates for merging", () => {
  const pairs = list({}).pairs.map(({ tag, variant }) => [nameOf(tag), nameOf(variant)].sort());
  expect(pairs).toContainEqual(["jazz", "swing"]);
  expect(pairs).not.toContainEqual(["blues", "piano"]);
});

test("a tag that was used once is found by its spelling", () => {
  const { pairs } = list({ tag: folksonomy.tags.idOf("piano"), filter: { isSpeltAlike: true } });
  expect(pairs.map(({ variant, spelling }) => [nameOf(variant), spelling])).toEqual([
    ["pinao", "TYPO"],
  ]);
});

test("a tag without posts, or newer than the snapshot, has no variants", () => {
  expect(list({ tag: folksonomy.tags.size }).totalCount).toBe(0);
  expect(listVariants(buildFolksonomy([]), { filter: {}, first: 5 }).pairs).toEqual([]);
});
