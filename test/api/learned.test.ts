import { beforeAll, describe, expect, test } from "vitest";
import { useFolkscope } from "../support/folkscope.ts";
import { dataPath, hasSharedData } from "../support/shared-data.ts";
import { communityPosts } from "../support/communities.ts";

const folkscope = useFolkscope();
const ask = async (name, fields) =>
  (await folkscope.query(`{ dataset(name: "${name}") { ${fields} } }`)).dataset;

const RANKER = "learnedRanker { examples notice features { name meaning group importance } }";
const RECOMMEND = `recommendTags(user: "music-user-0", recommender: { algorithm: LEARNED }, first: 3) {
  tag { name } score notice explanation { feature value }
}`;

test("LEARNED explains by the features that its ranker lists, also after a restart", async () => {
  await folkscope.write("communities", communityPosts());
  const answer = await ask("communities", `${RANKER} ${RECOMMEND}`);
  const { learnedRanker, recommendTags } = answer;
  expect(learnedRanker.notice).toBeNull();
  expect(recommendTags.map(({ tag }) => tag.name).sort()).toEqual(["blues", "jazz", "piano"]);
  const [{ score, explanation }] = recommendTags;
  expect(explanation.reduce((sum, { value }) => sum + value, 0)).toBeCloseTo(score, 5);
  expect(learnedRanker.features.map(({ name }) => name)).toEqual(
    expect.arrayContaining(explanation.map(({ feature }) => feature)),
  );
  await folkscope.restart();
  expect(await ask("communities", `${RANKER} ${RECOMMEND}`)).toEqual(answer);
});

describe("the recommender for a request that names none", () => {
  const titled = communityPosts().map((post) => ({ ...post, title: `On ${post.resource}` }));
  const FIELDS = "{ tag { name } algorithm probability notice reasons(first: 1) }";
  const recommend = async (name, args) =>
    (await ask(name, `recommendTags(${args}) ${FIELDS}`)).recommendTags;
  const refusal = async (args) =>
    (await folkscope.request(`{ dataset(name: "titled") { recommendTags(${args}) ${FIELDS} } }`))
      .errors[0].message;
  beforeAll(async () => {
    await folkscope.write("titled", titled);
    await folkscope.write(
      "untimed",
      titled.map((post) => ({ ...post, time: undefined })),
    );
  });

  test.each([
    ["titled", "LEARNED"],
    ["untimed", "CONTENT"],
  ])("reads its text, also for a new user: on %s posts by %s", async (name, algorithm) => {
    const list = await recommend(name, `user: "new", title: "Some music", first: 3`);
    expect(list.map(({ tag }) => tag.name).sort()).toEqual(["blues", "jazz", "piano"]);
    expect(list[0]).toMatchObject({
      algorithm,
      notice: null,
      reasons: [expect.stringMatching(/music|similar text/)],
    });
  });

  test("gives only the likely tags for minProbability", async () => {
    const list = await recommend(
      "titled",
      `user: "music-user-0", resource: "music-1", minProbability: 0.3`,
    );
    expect(list.length).toBeGreaterThan(0);
    for (const { tag, probability } of list) {
      expect(["blues", "jazz", "piano"]).toContain(tag.name);
      expect(probability).toBeGreaterThanOrEqual(0.3);
    }
  });

  test("is evaluated with calibration and coverage, which others lack", async () => {
    const { evaluate } = await ask(
      "titled",
      `evaluate(recommenders: [{ algorithm: LEARNED }, { algorithm: MP }]) {
        results { ... on RecommenderResult { calibration(k: 3) { bins { tags } thresholds { postCoverage } } } }
        calibration: table(of: CALIBRATION, format: JSON)
        coverage: table(of: PRECISION_COVERAGE, format: JSON)
      }`,
    );
    const [{ calibration }, popular] = evaluate.results;
    expect(calibration.bins.reduce((sum, { tags }) => sum + tags, 0)).toBe(18 * 3);
    expect([calibration.thresholds[0].postCoverage, popular.calibration]).toEqual([1, null]);
    for (const table of [evaluate.calibration, evaluate.coverage]) {
      expect(JSON.parse(table).rows).toHaveLength(10);
    }
  });

  test("a named one says that it ignores the text, and has no probability", async () => {
    const [first] = await recommend("titled", `title: "Music", recommender: { algorithm: MP }`);
    expect(first.notice).toMatch(/^MP ignores the title and description/);
    expect(first).toMatchObject({ probability: null, reasons: ["It is widely used."] });
  });

  test.each([
    ["minProbability: 50", "from 0 to 1, but is 50"],
    ["minProbability: 0.5, recommender: { algorithm: MP }", "MP gives no probabilities"],
    ["minProbability: 0.5, fill: true", "only one of them"],
  ])("%s is refused", async (args, message) => expect(await refusal(args)).toContain(message));
});

test("each algorithm has its name from the papers, a line and a family", async () => {
  const { algorithms } = await folkscope.query(
    `{ algorithms { name title summary family readsText } }`,
  );
  expect(algorithms.find(({ name }) => name === "THREE_LT_MPR")).toMatchObject({
    title: "3LT+MP_r",
    summary: expect.stringContaining("Kowald"),
    family: "COGNITIVE",
    readsText: false,
  });
  expect(algorithms.filter(({ summary }) => summary === "")).toEqual([]);
});

test("too little history is reported by the ranker, a recommendation and an evaluation", async () => {
  await folkscope.write("few", communityPosts().slice(0, 40));
  const { learnedRanker, recommendTags, evaluate } = await ask(
    "few",
    `${RANKER} ${RECOMMEND} evaluate(recommenders: [{ algorithm: LEARNED }]) { results { notice } }`,
  );
  for (const { notice } of [learnedRanker, recommendTags[0], evaluate.results[0]]) {
    expect(notice).toMatch(/ranks as BLL_AC_MPR_CONTENT does/);
  }
  expect(learnedRanker.features).toEqual([]);
});

describe.runIf(hasSharedData)("on Stack Exchange, where every resource is new", () => {
  beforeAll(() => folkscope.import("coffee", dataPath("stackexchange")));

  test("a question that is not stored gets tags from its title", async () => {
    const { recommendTags } = await ask(
      "coffee",
      `recommendTags(title: "How long do roasted beans keep in the freezer?", recommender: { algorithm: CONTENT }, first: 5) { tag { name } }`,
    );
    expect(recommendTags.map(({ tag }) => tag.name)).toContain("storage");
  });

  test("every recommender that reads text beats the popular tags significantly", async () => {
    const recommenders = ["MP", "CONTENT", "BLL_AC_MPR_CONTENT", "THREE_LT_MPR_CONTENT", "LEARNED"];
    const { evaluate } = await ask(
      "coffee",
      `evaluate(recommenders: [${recommenders.map((name) => `{ algorithm: ${name} }`).join()}], protocol: { split: TIME_CUT }) {
        comparisons(metric: NDCG, k: 10, baseline: "MP") { first difference isSignificant }
      }`,
    );
    const winners = evaluate.comparisons.filter(
      ({ difference, isSignificant }) => isSignificant && difference > 0,
    );
    expect(winners.map(({ first }) => first)).toEqual(recommenders.slice(1));
  });
});
