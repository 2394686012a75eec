import { beforeAll, expect, test } from "vitest";
import { communityPosts, THEMES } from "../support/communities.ts";
import { useFolkscope } from "../support/folkscope.ts";

const folkscope = useFolkscope();
const document = (field, name = "themes") => `{ dataset(name: "${name}") { answer: ${field} } }`;
const ask = async (...parts) => (await folkscope.query(document(...parts))).dataset.answer;
const themesOf = (names) => new Set(names.map((name) => name.split("-")[0]));

beforeAll(() => folkscope.write("themes", communityPosts()));

test.each(["COGNITIVE", "NEIGHBORS", "null"])("%s stays within a community", async (method) => {
  const args = `method: ${method}, first: 3`;
  const resources = await ask(
    `recommendResources(user: "music-user-0", ${args}) { resource { key } }`,
  );
  const similar = await ask(`similarResources(resource: "music-0", ${args}) { resource { key } }`);
  const users = await ask(`recommendUsers(user: "music-user-0", ${args}) { user { name } }`);
  const names = [...resources, ...similar, ...users].map((e) => e.user?.name ?? e.resource.key);
  expect(names).toHaveLength(9);
  expect(themesOf(names)).toEqual(new Set(["music"]));
  expect(names).not.toContain("music-0");
  expect(names).not.toContain("music-user-0");
});

test("a post counts at once", async () => {
  const field = `recommendResources(user: "zoe\u0308 ", first: 50) { resource { key } }`;
  expect(await ask(field)).toEqual([]);
  await folkscope.write("themes", [{ user: "zoë", resource: "z", tags: ["soup"], time: 0 }]);
  expect(themesOf((await ask(field)).map(({ resource }) => resource.key))).toEqual(
    new Set(["cooking"]),
  );
});

test("topics are listed largest first with their leading tags, and recommended", async () => {
  const fields = "number share leadingTags { tag { name } probability }";
  const topics = await ask(`topics { ${fields} }`);
  const shares = topics.map(({ share }) => share);
  expect(shares).toEqual(shares.toSorted((a, b) => b - a));
  expect(shares.reduce((sum, share) => sum + share)).toBeCloseTo(1, 6);
  expect(topics[0].leadingTags.reduce((sum, tag) => sum + tag.probability, 0)).toBeCloseTo(1, 5);

  const [{ topic }] = await ask(`recommendTopics(user: "code-user-2") { topic { ${fields} } }`);
  expect(topics).toContainEqual(topic);
  expect(THEMES.code).toContain(topic.leadingTags[0].tag.name);
});

test("an evaluation gives each method's result, and the cognitive method's lead", async () => {
  const { users, results } =
    await ask(`evaluateDiscovery(target: TOPICS, model: { topics: 3 }, k: 1) {
    users results { method metrics { ndcg } ndcgInterval { low high } cognitiveLead { low } } }`);
  expect(users).toBe(18);
  expect(results.map(({ method }) => method)).toEqual(["COGNITIVE", "NEIGHBORS", "POPULAR"]);
  expect(results[0].cognitiveLead).toBeNull();
  expect(results[2].cognitiveLead.low).toBeGreaterThan(0);
  expect(results[2].ndcgInterval.high).toBeGreaterThan(results[2].metrics.ndcg);
});

test("an empty data set has empty lists", async () => {
  await folkscope.query(`mutation { createDataset(name: "empty") { name } }`);
  expect(await ask("topics { number }", "empty")).toEqual([]);
  expect(await ask(`recommendTopics(user: "ann") { score }`, "empty")).toEqual([]);
  expect(await ask(`recommendUsers(user: "ann") { score }`, "empty")).toEqual([]);
});

test.each([
  [`recommendUsers(user: "a", decay: -1) { score }`, /decay of COGNITIVE must be .* but is -1/],
  [`recommendUsers(user: "a", first: 1001) { score }`, /can be at most 1000/],
  ["topics(model: { topics: 0 }) { number }", /topics of a topic model must be/],
  ["evaluateDiscovery(target: USERS, k: 0) { users }", /k must be a whole number from 1/],
  ["evaluateDiscovery(target: USERS, testShare: 20) { users }", /such as 0.2 for 20 %/],
])("%s is refused", async (field, message) => {
  expect((await folkscope.request(document(field))).errors[0].message).toMatch(message);
});
