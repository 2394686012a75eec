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

test("too little history is reported by the ranker, a recommendation and an evaluation", async () => {
  await folkscope.write("few", communityPosts().slice(0, 40));
  const { learnedRanker, recommendTags, evaluate } = await ask(
    "few",
    `${RANKER} ${RECOMMEND} evaluate(recommenders: [{ algorithm: LEARNED }]) { results { notice } }`,
  );
  for (const { notice } of [learnedRanker, recommendTags[0], evaluate.results[0]]) {
    expect(notice).toMatch(/ranks as BLL_AC_MPR does/);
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
