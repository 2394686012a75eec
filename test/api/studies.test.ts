import { beforeAll, describe, expect, test } from "vitest";
import { Random } from "../../src/basics/random.ts";
import { communityPosts, THEMES } from "../support/communities.ts";
import { useFolkscope } from "../support/folkscope.ts";

const folkscope = useFolkscope();
const mutation = (field, args, fields = "") =>
  `mutation { answer: ${field}(dataset: "site", ${args}) ${fields} }`;
const mutate = async (...parts) => (await folkscope.query(mutation(...parts))).answer;
const refusal = async (...parts) => (await folkscope.request(mutation(...parts))).errors[0].message;

const arm = (name, algorithm) => `{ name: "${name}", recommender: { algorithm: ${algorithm} } }`;
const TWO_ARMS = `arms: [${arm("a", "MP_R")}, ${arm("b", "THREE_LT_MPR")}]`;
const create = (name, arms = TWO_ARMS) =>
  mutate("createStudy", `name: "${name}", ${arms}`, "{ name }");
const show = (study, user, resource = "music-0") =>
  mutate(
    "showStudyTags",
    `study: "${study}", user: "${user}", resource: "${resource}", first: 3`,
    "{ id shownTags arm { name } }",
  );
const record = (study, id, tags) =>
  mutate(
    "recordStudyTags",
    `study: "${study}", impression: ${id}, tags: ${JSON.stringify(tags)}`,
    "{ savedTags }",
  );
const read = async (study, fields) =>
  (await folkscope.query(`{ dataset(name: "site") { study(name: "${study}") { ${fields} } } }`))
    .dataset.study;

beforeAll(() => folkscope.write("site", communityPosts()));

test("a user keeps their arm, and sees what its recommender recommends", async () => {
  await create("stable");
  const { armOf } = await read("stable", `armOf(user: "code-user-1") { name algorithm }`);
  const { dataset } = await folkscope.query(`{ dataset(name: "site") {
    recommendTags(user: "code-user-1", resource: "music-0", first: 3,
      recommender: { algorithm: ${armOf.algorithm} }) { tag { name } } } }`);
  const expected = {
    arm: { name: armOf.name },
    shownTags: dataset.recommendTags.map(({ tag }) => tag.name),
  };
  expect(await show("stable", "code-user-1")).toMatchObject(expected);
  await folkscope.restart();
  expect(await show("stable", "code-user-1")).toMatchObject(expected);
});

test("measures are means over users of their means over lists", async () => {
  await create(
    "means",
    `arms: [${arm("a", "MP_R")}, ${arm("b", "MP_R")}]`.replace('"a",', '"a", weight: 1000000,'),
  );
  const first = await show("means", "ann");
  await record("means", first.id, ["wrong"]);
  expect(await record("means", first.id, [" Jazz", "jazz", "own"])).toEqual({
    savedTags: ["jazz", "own"],
  });
  await record("means", (await show("means", " ann ")).id, ["own"]);
  await show("means", "ann");
  await show("means", "ann");
  await record("means", (await show("means", "bob")).id, THEMES.music);

  const result = async (measure) =>
    (await read("means", `results(measure: ${measure}) { users impressions saves mean }`)).results;
  expect(await result("ACCEPTANCE")).toEqual([
    { users: 2, impressions: 5, saves: 3, mean: (1 / 4 + 1) / 2 },
    { users: 0, impressions: 0, saves: 0, mean: null },
  ]);
  expect((await result("PRECISION"))[0].mean).toBeCloseTo((1 / 3 / 4 + 1) / 2, 12);
  expect((await result("RECALL"))[0].mean).toBe((1 / 2 / 4 + 1) / 2);
  expect((await result("SAVE_RATE"))[0].mean).toBe((2 / 4 + 1) / 2);

  const { impressions } = await read(
    "means",
    `impressions(first: 2, after: ${first.id}) { user savedTags }`,
  );
  expect(impressions).toEqual([
    { user: "ann", savedTags: ["own"] },
    { user: "ann", savedTags: [] },
  ]);
});

test("a simulated study finds a planted difference, and none between equal arms", async () => {
  await create(
    "planted",
    `arms: [${arm("control", "MP")}, ${arm("twin", "MP")}, ${arm("better", "MP_R")}]`,
  );
  const random = new Random(1);
  const pick = (items) => items[random.below(items.length)];
  for (let visitor = 0; visitor < 120; visitor++) {
    for (let visit = random.below(2); visit < 2; visit++) {
      // The simulated users save a tag that fits the resource, whatever they are shown.
      const theme = pick(Object.keys(THEMES));
      const { id } = await show("planted", `visitor-${visitor}`, `${theme}-0`);
      await record("planted", id, [pick(THEMES[theme])]);
    }
  }
  const { results } = await read(
    "planted",
    "results { versusControl { isSignificant interval { low high } } }",
  );
  const [control, twin, better] = results.map(({ versusControl }) => versusControl);
  expect(control).toBeNull();
  expect(twin.isSignificant).toBe(false);
  expect(better.isSignificant).toBe(true);
  // MP shows three of the nine tags, and MP_R all three that fit.
  expect(better.interval.low).toBeLessThan(2 / 3);
  expect(better.interval.high).toBeGreaterThan(2 / 3);
});

test("spammers do not count", async () => {
  await create("spam");
  await show("spam", "ann");
  await show("spam", "bot");
  await folkscope.write("site", [
    { kind: "user", name: "bot", attributes: new Map(), isSpammer: true },
  ]);
  const { results } = await read("spam", "results { users }");
  expect(results[0].users + results[1].users).toBe(1);
});

test("an ended study shows no more lists, but still takes the saves of earlier ones", async () => {
  await create("ended");
  const { id } = await show("ended", "ann");
  const { endedAt } = await mutate("endStudy", `study: "ended"`, "{ endedAt }");
  expect(await mutate("endStudy", `study: "ended"`, "{ endedAt }")).toEqual({ endedAt });
  expect(await refusal("showStudyTags", `study: "ended", user: "ann"`, "{ id }")).toMatch(
    /has ended/,
  );
  expect(await record("ended", id, ["jazz"])).toEqual({ savedTags: ["jazz"] });
});

test("erasing a user who never posted, or deleting the study, takes the records along", async () => {
  await create("private");
  const stored = async (resource) =>
    (
      await folkscope.store.database.pool.query("SELECT FROM impressions WHERE resource = $1", [
        resource,
      ])
    ).rowCount;
  await show("private", "shy", "secret-1");
  await show("private", "ann", "secret-2");
  await mutate("eraseUser", `user: "shy"`, "{ posts }");
  expect([await stored("secret-1"), await stored("secret-2")]).toEqual([0, 1]);
  expect(await mutate("deleteStudy", `study: "private"`)).toBe("private");
  expect(await stored("secret-2")).toBe(0);
  expect(await read("private", "name")).toBeNull();
});

describe("bad input", () => {
  beforeAll(() => create("taken"));

  test.each([
    ["createStudy", `name: "taken", ${TWO_ARMS}`, /already is a study "taken"/],
    ["createStudy", `name: "a b", ${TWO_ARMS}`, /"a b" cannot name a study or arm/],
    ["createStudy", `name: "s", arms: [${arm("a", "MP")}]`, /2 to 10 arms, but has 1/],
    ["createStudy", `name: "s", arms: [${arm("a", "MP")}, ${arm("a", "BLL")}]`, /"a" occurs twice/],
    [
      "createStudy",
      `name: "s", ${TWO_ARMS.replace('"a",', '"a", weight: 0,')}`,
      /weight from 1 up/,
    ],
    ["showStudyTags", `study: "takn", user: "ann"`, /Did you mean "taken"/],
    ["showStudyTags", `study: "taken", user: ""`, /name is empty/],
    ["showStudyTags", `study: "taken", user: "a\\u0000"`, /holds a NUL/],
    ["showStudyTags", `study: "taken", user: "ann", first: 101`, /shown tags can be at most 100/],
    ["recordStudyTags", `study: "taken", impression: 1, tags: ["a"]`, /has no impression 1/],
    ["recordStudyTags", `study: "taken", impression: 1, tags: [" "]`, /at least one tag/],
  ])("%s(%s) is refused", async (field, args, message) => {
    expect(await refusal(field, args, "{ __typename }")).toMatch(message);
  });
});
