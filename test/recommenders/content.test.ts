import { describe, expect, test } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { BLL_AC_MPR } from "../../src/recommenders/cognitive/activation.ts";
import { BLL_AC_MPR_CONTENT, CONTENT } from "../../src/recommenders/content/content.ts";
import { MAX_WORDS, spellingOf, wordsOf } from "../../src/recommenders/content/words.ts";
import { namesOf, scoresOf, trained } from "./support.ts";

describe("words", () => {
  test.each([
    ["Cafés, CAFE's!", ["cafe", "cafe", "s"]],
    ["C++ or C#?", ["c++", "or", "c#"]],
    ["glass status gas", ["glass", "status", "gas"]],
    ["web搜索 हिन्दी", ["web", "搜", "索", "हिन्दी"]],
  ])("%s", (text, words) => expect(wordsOf(text)).toEqual(words));

  test.each([
    ["Social-Networks", "socialnetwork"],
    ["libraries", "library"],
    ["movies", "movie"],
  ])("%s and %s are spelt alike", (left, right) =>
    expect(spellingOf(left)).toBe(spellingOf(right)),
  );

  test("only the opening of a long text is read", () => {
    expect(wordsOf("word ".repeat(10_000))).toHaveLength(MAX_WORDS);
  });
});

const folksonomy = buildFolksonomy([
  { user: "ann", resource: "r1", title: "Cold brew ratio", tags: ["cold-brew"], time: 1 },
  {
    user: "bob",
    resource: "r2",
    title: "Crema",
    description: "Is it foam?",
    tags: ["espresso"],
    time: 2,
  },
  {
    user: "bob",
    resource: "r3",
    title: "Storage of crema",
    description: "Jars",
    tags: ["espresso"],
    time: 3,
  },
  { user: "cat", resource: "r4", title: "Jars", tags: ["storage"], time: 4 },
]);
const text = (title, description = "") => ({ content: { title, description } });

describe("CONTENT", () => {
  const ask = trained(CONTENT, folksonomy);

  test("adds how often a named tag is taken up to how often the words bring each tag", () => {
    // Titles named a tag twice, and it was taken up once: a mean of (1 + 1) / (2 + 2). "storage"
    // was passed over, so it gets (0 + 2 · 1/2) / (1 + 2). The word brought "espresso": 1 / (1 + 1).
    const [espresso, storage] = ask(text("Storage"));
    expect([espresso.name, storage.name]).toEqual(["espresso", "storage"]);
    expect(espresso.score).toBeCloseTo(1 / 2 / (1 / 2 + 1 / 3), 6);
    expect(storage.score).toBeCloseTo(1 / 3 / (1 / 2 + 1 / 3), 6);
  });

  test("finds a tag of several words, however it is written", () => {
    expect(namesOf(ask(text("", "Why are COLD BREWS sweet?")))).toEqual(["cold-brew"]);
  });

  test("reads a stored resource's text, unless the request brings its own", () => {
    expect(namesOf(ask({ resource: "r4" }))).toEqual(["storage"]);
    expect(namesOf(ask({ resource: "r4", ...text("", "foam") }))).toEqual(["espresso"]);
  });

  test("recommends nothing for no text, or for words that it has never met", () => {
    expect(ask({ user: "ann", resource: "unknown" })).toEqual([]);
    expect(ask(text("constructor __proto__ 🙂"))).toEqual([]);
  });
});

describe("a mix with a cognitive model", () => {
  test("weighs the text by contentWeight", () => {
    const ask = trained(BLL_AC_MPR_CONTENT, folksonomy, { contentWeight: 0.75 });
    expect(scoresOf(ask({ user: "ann", ...text("Crema") }))).toEqual([
      ["espresso", 0.75],
      ["cold-brew", 0.25 * 0.5],
    ]);
  });

  test("keeps the cognitive model's order where there is no text", () => {
    const query = { user: "ann", resource: "r2", ...text("") };
    expect(namesOf(trained(BLL_AC_MPR_CONTENT, folksonomy)(query))).toEqual(
      namesOf(trained(BLL_AC_MPR, folksonomy)(query)),
    );
  });
});
