import { beforeAll, expect, test } from "vitest";
import { ALGORITHMS } from "../../src/recommenders/registry.ts";
import { useFolkscope } from "../support/folkscope.ts";

const folkscope = useFolkscope();
const DAY = 86_400;

const document = (args, fields = "tag { name } score", dataset = "notes") =>
  `{ dataset(name: "${dataset}") { recommendTags(${args}) { ${fields} } } }`;
const recommend = async (...parts) =>
  (await folkscope.query(document(...parts))).dataset.recommendTags;
const scores = async (args, dataset) =>
  Object.fromEntries(
    (await recommend(args, undefined, dataset)).map(({ tag, score }) => [tag.name, score]),
  );
const refusal = async (...parts) => (await folkscope.request(document(...parts))).errors[0];

beforeAll(() =>
  folkscope.write("notes", [
    { user: "ann", resource: "r1", tags: ["java", "code"], time: 0 },
    { user: "ann", resource: "r2", tags: ["tea"], time: 3 * DAY },
    { user: "bob", resource: "r3", tags: ["java", "coffee"], time: DAY },
    { user: "cat", resource: "r3", tags: ["java"], time: 2 * DAY },
  ]),
);

test("the schema has exactly the registry's algorithms and settings", async () => {
  const { names, input, algorithms } = await folkscope.query(`{
    names: __type(name: "Algorithm") { enumValues { name } }
    input: __type(name: "RecommenderInput") { inputFields { name type { name } } }
    algorithms { name settings { name isInteger } }
  }`);
  expect(names.enumValues.map(({ name }) => name).sort()).toEqual(
    ALGORITHMS.map(({ name }) => name).sort(),
  );
  const settings = algorithms.flatMap((algorithm) => algorithm.settings);
  expect(
    new Set(input.inputFields.slice(1).map(({ name, type }) => `${name} ${type.name}`)),
  ).toEqual(
    new Set(settings.map(({ name, isInteger }) => `${name} ${isInteger ? "Int" : "Float"}`)),
  );
});

test.each(ALGORITHMS.map(({ name }) => name))(
  "%s recommends live, with terms that add up",
  async (name) => {
    const list = await recommend(
      `user: "ann", resource: "r3", title: "Java", recommender: { algorithm: ${name} }`,
      "score explanation { source value posts { weight resource { key } } }",
    );
    expect(list).not.toEqual([]);
    for (const { score, explanation } of list) {
      expect(explanation.reduce((sum, { value }) => sum + value, 0)).toBeCloseTo(score, 5);
    }
  },
);

test("the default is THREE_LT_MPR, and null arguments act as absent ones", async () => {
  const who = `user: "ann", resource: "r3"`;
  const named = await recommend(`${who}, recommender: { algorithm: THREE_LT_MPR, beta: null }`);
  expect(await recommend(who)).toEqual(named);
  const nulls = "recommender: null, at: null, first: null, exclude: null, fill: null, title: null";
  expect(await recommend(`${who}, ${nulls}`)).toEqual(named);
});

test("an unknown user gets the resource's tags, and nothing if that is unknown too", async () => {
  expect(await scores(`user: "nobody", resource: "r3"`)).toEqual({ java: 1 / 3, coffee: 1 / 6 });
  expect(await scores(`user: "nobody", resource: "nothing"`)).toEqual({});
});

test("a name is found as it was stored, whatever its spaces and accents' form", async () => {
  await folkscope.write("accents", [{ user: "zoë", resource: "café", tags: ["a"], time: 0 }]);
  const who = `user: " zoe\u0308", resource: "cafe\u0301 "`;
  expect(await scores(`${who}, recommender: { algorithm: MP_UR }`, "accents")).toEqual({ a: 1 });
});

test("time defaults to a day after an old data set's latest post, and hides later posts", async () => {
  const ann = `user: "ann", recommender: { algorithm: MOST_RECENT }`;
  expect((await scores(ann)).tea).toBe(1 / (1 + DAY));
  expect(await scores(`${ann}, at: "1970-01-01T00:00:03Z"`)).toEqual({ java: 0.25, code: 0.25 });
});

test("typed tags are left out however they are spelt, and fillers say what they are", async () => {
  const args = `resource: "r3", exclude: [" JAVA", "new"], first: 2`;
  expect(await recommend(`${args}, fill: true`, "tag { name } score isFiller")).toEqual([
    { tag: { name: "coffee" }, score: 1 / 6, isFiller: false },
    { tag: { name: "code" }, score: 0, isFiller: true },
  ]);
  expect(await scores(args)).toEqual({ coffee: 1 / 6 });
});

test("an explanation gives the activated posts, the recency weight and the imitation", async () => {
  const [{ explanation }] = await recommend(
    `user: "ann", resource: "r3", recommender: { algorithm: THREE_LT_MPR, topics: 1 }`,
    `explanation { source value recencyWeight postCount
      posts(first: 1) { user { name } resource { key } postedAt weight } }`,
  );
  const [old, recent] = [4 * DAY, DAY].map((age) => Math.log(1 + (age + 1) ** -0.5));
  const post = (name, key, postedAt) => ({
    user: { name },
    resource: { key },
    postedAt,
    weight: expect.closeTo(1),
  });
  expect(explanation).toEqual([
    {
      source: "ACTIVATION",
      value: expect.closeTo((0.5 * old) / (2 * old + recent), 9),
      recencyWeight: expect.closeTo(old, 9),
      postCount: 1,
      posts: [post("ann", "r1", "1970-01-01T00:00:00.000Z")],
    },
    {
      source: "IMITATION",
      value: 1 / 3,
      recencyWeight: null,
      postCount: 2,
      posts: [post("cat", "r3", "1970-01-03T00:00:00.000Z")],
    },
  ]);
});

test.each([
  ["algorithm: BLL_C, beta: 1.5", "beta of BLL_C must be a number from 0 to 1, but is 1.5"],
  ["algorithm: THREE_L, topics: 0", "topics of THREE_L must be a whole number from 1 to"],
  ["algorithm: BLL, beta: 0.5", 'BLL has no setting "beta". Its settings are: decay.'],
])("{ %s } is refused with the cause", async (settings, message) => {
  expect(await refusal(`recommender: { ${settings} }`)).toMatchObject({
    message: expect.stringContaining(message),
    extensions: { code: "BAD_USER_INPUT" },
  });
});

test("without times, algorithms that need them say so and the others work", async () => {
  await folkscope.write("untimed", [{ user: "ann", resource: "r1", tags: ["a"], time: NaN }]);
  const { message } = await refusal(`user: "ann"`, undefined, "untimed");
  expect(message).toContain("THREE_LT_MPR needs the time of each post");
  expect(await scores(`user: "ann", recommender: { algorithm: THREE_L }`, "untimed")).toEqual({
    a: 1,
  });
});

test("the command line answers as the server does", async () => {
  const query = document(`user: "ann", resource: "r3"`);
  expect(JSON.parse((await folkscope.run(["query", query])).stdout)).toEqual(
    await folkscope.request(query),
  );
});

test("`folkscope recommend` prints a table with the reasons", async () => {
  const args =
    "recommend notes MP_UR:beta=0.25 --user ann --resource r3 --first 3 --explain --fill";
  const { stdout } = await folkscope.run([
    ...args.split(" "),
    "--exclude",
    "tea",
    "--format",
    "json",
  ]);
  expect(JSON.parse(stdout).rows).toEqual([
    {
      tag: "java",
      score: expect.closeTo(7 / 12),
      reason: "It is in 2 posts on this resource. It is in 1 post of the user.",
      terms: "frequency 0.0833 (1 post), imitation 0.500 (2 posts)",
    },
    {
      tag: "coffee",
      score: 0.25,
      reason: "It is in 1 post on this resource.",
      terms: "imitation 0.250 (1 post)",
    },
    {
      tag: "code",
      score: 1 / 12,
      reason: "It is in 1 post of the user.",
      terms: "frequency 0.0833 (1 post)",
    },
  ]);
});

test("recommendationTime is a day after the latest post, and null with no times", async () => {
  const timeOf = async (name, time) => {
    await folkscope.write(name, [{ user: "ann", resource: "r", tags: ["a"], time }]);
    const { dataset } = await folkscope.query(
      `{ dataset(name: "${name}") { recommendationTime } }`,
    );
    return dataset.recommendationTime;
  };
  expect(await timeOf("one timed post", 3600)).toMatch(/^1970-01-02T01:00:00/);
  expect(await timeOf("one untimed post", undefined)).toBeNull();
});

test("an empty list says why, through GraphQL and the command", async () => {
  const why = /^BLL finds no tag .* fill lists popular tags\. BLL ignores the title/;
  const empty = document(`user: "new", title: "Tea", recommender: { algorithm: BLL }`);
  // A document that keeps coming back takes the server's quicker paths.
  for (let round = 0; round < 12; round++) {
    expect(await folkscope.request(empty)).toEqual({
      data: { dataset: { recommendTags: [] } },
      extensions: { notices: [expect.stringMatching(why)] },
    });
  }
  const full = await folkscope.request(document(`user: "ann", recommender: { algorithm: BLL }`));
  expect(full.extensions).toBeUndefined();
  const { stderr } = await folkscope.run(["recommend", "notes", "BLL", "--title", "Tea"]);
  expect(stderr).toMatch(why);
});
