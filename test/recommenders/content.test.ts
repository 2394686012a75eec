import { describe, expect, test } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { MAX_CHARACTERS, spellingOf, wordsOf } from "../../src/folksonomy/words.ts";
import { answerQuery } from "../../src/recommenders/answer-query.ts";
import { BLL_AC_MPR } from "../../src/recommenders/cognitive/activation.ts";
import { BLL_AC_MPR_CONTENT, CONTENT } from "../../src/recommenders/content/content.ts";
import { Recommender } from "../../src/recommenders/recommender.ts";
import { trainModels } from "../../src/recommenders/training.ts";
import { namesOf, scoresOf, trained } from "./support.ts";

describe("words", () => {
  test.each([
    ["Cafés, CAFE's!", ["cafe", "cafe", "s"]],
    ["C++ or C#?", ["c++", "or", "c#"]],
    ["glass status gas", ["glass", "status", "gas"]],
    ["web搜索 हिन्दी", ["web", "搜", "索", "हिन्दी"]],
    ["กาแฟดี コーヒー。", ["ก", "า", "แ", "ฟ", "ดี", "コ", "ー", "ヒ", "ー"]],
  ])("%s", (text, words) => expect(wordsOf(text)).toEqual(words));

  test.each([
    ["Social-Networks", "socialnetwork"],
    ["libraries", "library"],
    ["movies", "movie"],
  ])("%s and %s are spelt alike", (left, right) =>
    expect(spellingOf(left)).toBe(spellingOf(right)),
  );

  test("an endless text is read up to a limit", () => {
    expect(wordsOf("word ".repeat(MAX_CHARACTERS))).toHaveLength(MAX_CHARACTERS / 5);
  });
});

const POSTS = [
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
];
const folksonomy = buildFolksonomy(POSTS);
const text = (title, description = "") => ({ content: { title, description } });

describe("CONTENT", () => {
  const ask = trained(CONTENT, folksonomy);

  test("adds how often a named tag is taken up to its share of the similar texts", () => {
    const [espresso, storage] = ask({ ...text("Storage"), explain: true });
    expect([espresso.name, espresso.reasons]).toEqual(["espresso", ["A similar text has it."]]);
    expect([storage.name, storage.reasons]).toEqual(["storage", ["The title names it."]]);
    expect(espresso.parts[0].posts.map(({ post }) => post)).toEqual([2]);
    expect(espresso.score + storage.score).toBeCloseTo(1, 9);
  });

  test("finds a tag of several words, however it is written and however late", () => {
    const description = `${"Lorem ipsum. ".repeat(5000)} Why are COLD BREWS sweet?`;
    expect(namesOf(ask(text("", description)))).toEqual(["cold-brew"]);
  });

  test("reads a stored resource's text, unless the request brings its own", () => {
    expect(ask({ resource: "r4" })).toEqual(ask(text("Jars")));
    expect(namesOf(ask({ resource: "r4", ...text("", "foam") }))).toEqual(["espresso"]);
  });

  test("learns from each post's own text, where users describe one resource differently", () => {
    const post = (user, description, tag) => ({ user, resource: "r", description, tags: [tag] });
    const own = buildFolksonomy([
      post("ann", "for my thesis", "work"),
      post("bob", "funny", "leisure"),
    ]);
    expect(namesOf(trained(CONTENT, own)(text("", "very funny")))).toEqual(["leisure"]);
    expect(namesOf(trained(CONTENT, own)({ user: "bob", resource: "r" }))).toEqual(["leisure"]);
  });

  test.each([
    ["Chinese", "如何保存咖啡豆", "绿茶的水温", "新鲜咖啡怎么磨"],
    ["Thai", "วิธีเก็บกาแฟ", "อุณหภูมิของชา", "กาแฟสด"],
  ])("compares texts in %s, which has no spaces", (_, coffee, tea, asked) => {
    const posts = Object.entries({ coffee, tea }).map(([tag, title]) => ({
      user: "u",
      resource: tag,
      tags: [tag],
      title,
    }));
    expect(trained(CONTENT, buildFolksonomy(posts))(text(asked))[0].name).toBe("coffee");
  });

  test("names the words that it has learnt a tag from", () => {
    const posts = Array.from({ length: 200 }, (_, index) => ({
      user: "u",
      resource: `r${index}`,
      title: `${["crema", "kettle"][index % 2]} item${index % 7}`,
      tags: [["espresso", "tea"][index % 2]],
    }));
    const [best] = trained(
      CONTENT,
      buildFolksonomy(posts),
    )({ ...text("Item3 crema"), explain: true });
    expect([best.name, best.reasons[0]]).toEqual(["espresso", "It often goes with “crema”."]);
  });

  test("folds in posts, words and tags that are newer than the model", () => {
    const newer = { user: "dan", resource: "r5", title: "Gooseneck", tags: ["kettle"], time: 5 };
    const grown = buildFolksonomy([...POSTS, newer]);
    const stale = new Recommender(
      CONTENT,
      grown,
      {},
      trainModels(CONTENT, folksonomy, { seed: 1 }),
    );
    for (const title of ["Which gooseneck?", "Kettles"]) {
      expect(namesOf(answerQuery(grown, stale, { time: 6, ...text(title) }))).toEqual(["kettle"]);
    }
  });

  test("recommends nothing for no text, or for words that it has never met", () => {
    expect(ask({ user: "ann", resource: "unknown" })).toEqual([]);
    expect(ask(text("constructor __proto__ 🙂"))).toEqual([]);
  });
});

describe("a mix with a cognitive model", () => {
  test("weighs the text by contentWeight", () => {
    const ask = trained(BLL_AC_MPR_CONTENT, folksonomy, { contentWeight: 0.75 });
    expect(scoresOf(ask({ user: "ann", ...text("", "foam") }))).toEqual([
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
