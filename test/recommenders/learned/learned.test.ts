import { describe, expect, test } from "vitest";
import { meanMetrics, rankingMetrics } from "../../../src/basics/ranking-metrics.ts";
import { buildFolksonomy } from "../../../src/folksonomy/build-folksonomy.ts";
import { selectPosts } from "../../../src/folksonomy/select-posts.ts";
import { leaveLastOut, timeAtShare, timeCut } from "../../../src/folksonomy/splits.ts";
import { answerQuery } from "../../../src/recommenders/answer-query.ts";
import { BLL_AC_MPR } from "../../../src/recommenders/cognitive/activation.ts";
import { BLL_AC_MPR_CONTENT } from "../../../src/recommenders/content/content.ts";
import { readCorpus } from "../../../src/recommenders/content/corpus.ts";
import { featureInputReader } from "../../../src/recommenders/learned/feature-inputs.ts";
import {
  describe as describeCandidates,
  FEATURES,
} from "../../../src/recommenders/learned/features/describe.ts";
import { LEARNED } from "../../../src/recommenders/learned/learned.ts";
import { learnPitf } from "../../../src/recommenders/learned/pitf.ts";
import { featureImportance } from "../../../src/recommenders/learned/ranker.ts";
import { gatherStatistics } from "../../../src/recommenders/learned/tag-statistics.ts";
import { Recommender } from "../../../src/recommenders/recommender.ts";
import { trainModels } from "../../../src/recommenders/training.ts";
import { communities, communityPosts } from "../../support/communities.ts";
import { namesOf, scoresOf, trained } from "../support.ts";

const [USERS, POSTS_EACH, SUBJECTS] = [60, 6, 7];

/**
 * Each user takes turns between two private tags, adds a to-do tag that is never used again, and
 * gives the resource its subject. Recency favours the wrong private tag.
 */
const POSTS = Array.from({ length: USERS * POSTS_EACH }, (_, index) => {
  const [user, round] = [index % USERS, Math.floor(index / USERS)];
  const resource = (user * 7 + round * 11) % 90;
  return {
    user: `user-${user}`,
    resource: `resource-${resource}`,
    title: `Notes on matter${resource % SUBJECTS}`,
    tags: [
      `todo-${index}`,
      `${round % 2 ? "home" : "work"}-${user}`,
      `subject-${resource % SUBJECTS}`,
    ],
    time: 3600 * index,
  };
});
const folksonomy = buildFolksonomy(POSTS);

const requestFor = ({ posts }, post) => ({
  user: posts.user[post],
  resource: posts.resource[post],
  time: posts.time[post],
});

function precisionAt2(algorithm, { training, source, testPosts }) {
  const recommender = Recommender.train(algorithm, training);
  const metrics = Array.from(testPosts, (post) =>
    rankingMetrics(recommender.rankAll([requestFor(source, post)], 2), source.tagsOf(post), 2),
  );
  return meanMetrics(metrics).precision;
}

test.each([
  ["leave last out", leaveLastOut(folksonomy)],
  ["a time cut", timeCut(folksonomy, timeAtShare(folksonomy, 0.835))],
])("learns which tags carry over, under %s", (_, split) => {
  expect(precisionAt2(LEARNED, split)).toBeGreaterThan(0.95);
  expect(precisionAt2(BLL_AC_MPR, split)).toBeLessThan(0.7);
});

test("replacing the test posts' tags changes no prediction and no score", () => {
  const predictions = (posts) => {
    const { training, source, testPosts } = leaveLastOut(buildFolksonomy(posts));
    const recommender = Recommender.train(LEARNED, training);
    return Array.from(testPosts, (post) =>
      recommender
        .recommend(requestFor(source, post))
        .map(({ tag, score }) => [source.tags.nameOf(tag), score]),
    );
  };
  // Newest first, so that the replaced tags also change every tag's id.
  const posts = POSTS.toReversed();
  const replaced = posts.map((post, index) =>
    index < USERS ? { ...post, tags: ["notes", "subject-0", `leak-${index}`] } : post,
  );
  const original = predictions(posts);
  expect(original.flat().some(([, score]) => score < 0)).toBe(true);
  expect(predictions(replaced)).toEqual(original);
});

test("with too little history it says so, and ranks as BLL_AC_MPR_CONTENT does", () => {
  const few = buildFolksonomy(POSTS.filter((_, index) => index % USERS < 5));
  const query = { user: "user-1", resource: "resource-11" };
  const ask = trained(LEARNED, few);
  expect(scoresOf(ask(query))).toEqual(scoresOf(trained(BLL_AC_MPR_CONTENT, few)(query)));
  expect(ask(query)[0].probability).toBeUndefined();
  expect(() => ask({ ...query, minProbability: 0.5 })).toThrow("enough posts to learn from");
  const models = trainModels(LEARNED, few, { seed: 1 });
  expect(LEARNED.notice(models)).toMatch(/ranks as BLL_AC_MPR_CONTENT does.*too little history/);
  expect(featureImportance(models.ranker)).toEqual([]);
});

describe("a trained ranker", () => {
  const models = trainModels(LEARNED, folksonomy, { seed: 1 });
  const ask = (posts, query) =>
    answerQuery(posts, new Recommender(LEARNED, posts, { seed: 1 }, models), {
      time: 3600 * 400,
      first: 2,
      ...query,
    });

  test("has no notice, and importances that add up to 1", () => {
    expect(LEARNED.notice(models)).toBeUndefined();
    const importances = featureImportance(models.ranker).map(({ importance }) => importance);
    expect(importances.reduce((sum, value) => sum + value)).toBeCloseTo(1, 9);
    expect(importances).toEqual(importances.toSorted((left, right) => right - left));
  });

  test("explains a score by features, the weightiest first", () => {
    const [{ score, parts }] = ask(folksonomy, {
      user: "user-3",
      resource: "resource-1",
      explain: true,
    });
    expect(parts.reduce((sum, { value }) => sum + value, 0)).toBeCloseTo(score, 5);
    expect(FEATURES.map(({ name }) => name)).toEqual(
      expect.arrayContaining(parts.map(({ feature }) => feature)),
    );
    const sizes = parts.map(({ value }) => Math.abs(value));
    expect(sizes).toEqual(sizes.toSorted((left, right) => right - left));
  });

  test("reads the title of a resource that is not stored", () => {
    const content = { title: "More on matter4", description: "" };
    expect(namesOf(ask(folksonomy, { user: "user-3", content })).sort()).toEqual([
      "subject-4",
      "work-3",
    ]);
  });

  test("gives probabilities, and with minProbability only the likely tags", () => {
    const query = { user: "user-3", resource: "resource-1", first: 10 };
    const all = ask(folksonomy, query);
    const probabilities = all.map(({ probability }) => probability);
    expect(probabilities).toEqual(probabilities.toSorted((left, right) => right - left));
    expect(probabilities.at(-1)).toBeLessThan(0.1);
    expect(ask(folksonomy, { ...query, minProbability: probabilities[1] })).toEqual(
      all.slice(0, 2),
    );
  });

  test("gives its main reasons as facts in plain words", () => {
    const list = ask(folksonomy, { user: "user-3", resource: "resource-1", explain: true });
    const reasons = Object.fromEntries(list.map(({ name, reasons }) => [name, reasons]));
    expect(reasons["work-3"][0]).toBe(
      "It is in 3 of the user's last 6 posts, most recently 2 posts ago.",
    );
    const others = POSTS.filter(({ resource }) => resource === "resource-1").length;
    expect(reasons["subject-1"]).toContain(`${others} other users gave it to this resource.`);
  });

  test("recommends a tag that is newer than itself", () => {
    const later = [0, 1, 2, 3].map((index) => ({
      user: "newcomer",
      resource: `resource-${index}`,
      tags: [index % 2 ? "also-new" : "brand-new", `subject-${index}`],
      time: 3600 * (390 + index),
    }));
    const list = ask(buildFolksonomy([...POSTS, ...later]), {
      user: "newcomer",
      resource: "resource-5",
    });
    expect(namesOf(list).sort()).toEqual(["brand-new", "subject-5"]);
  });
});

test("no two features have the same name, and a tree can number them all in a byte", () => {
  expect(new Set(FEATURES.map(({ name }) => name)).size).toBe(FEATURES.length);
  expect(FEATURES.length).toBeLessThanOrEqual(256);
});

describe("the context network and PITF", () => {
  // So few posts would go without PITF, so it is learnt as for a larger data set.
  const statisticsOf = (posts) => ({
    ...gatherStatistics(readCorpus(posts), posts, 1),
    pitf: learnPitf(posts, 1, 50_000),
  });
  const statistics = statisticsOf(communities());
  const inputsOn = (posts, learnt, user, resource) =>
    featureInputReader(
      posts,
      learnt,
    )({ user: posts.users.idOf(user), resource: posts.resources.idOf(resource), time: 1e7 });

  test.each(["contextScores", "pitfScores"])("%s favour the request's community", (scores) => {
    const posts = communities();
    const inputs = inputsOn(posts, statistics, "music-user-0", "music-11");
    const { candidates } = inputs;
    const scoreOf = (tag) => inputs[scores][candidates.indexOf(tag)];
    const best = candidates.tags.toSorted((left, right) => scoreOf(right) - scoreOf(left));
    expect(best).toHaveLength(9);
    const names = best.slice(0, 3).map((tag) => posts.tags.nameOf(tag));
    expect(names.sort()).toEqual(["blues", "jazz", "piano"]);
  });

  test("PITF gets fewer epochs as posts grow, and none on small or large data", () => {
    const epochsAt = (size) => learnPitf(communities(), 1, size)?.settings.epochs;
    const sizes = [19_999, 20_000, 100_000, 200_000, 200_001];
    expect(sizes.map(epochsAt)).toEqual([undefined, 20, 9, 5, undefined]);
  });

  test("scores too large for an exponential still give finite features", () => {
    const inputs = inputsOn(communities(), statistics, "music-user-0", "music-11");
    const pitfScores = inputs.pitfScores.map((score) => 1e4 * score);
    expect(describeCandidates({ ...inputs, pitfScores }).values.every(Number.isFinite)).toBe(true);
  });

  test("give finite features after posts were added and tags were lost", () => {
    const grown = communities(
      { user: "new", resource: "new", tags: ["new", "jazz"], time: 9e5 },
      { user: "other", resource: "new", tags: ["newer"], time: 9e5 },
    );
    const changed = selectPosts(
      grown,
      (post) => !grown.tagsOf(post).includes(grown.tags.idOf("piano")),
    );
    for (const user of ["new", "music-user-0", "unknown"]) {
      for (const resource of ["new", "music-11", "unknown"]) {
        const inputs = inputsOn(changed, statistics, user, resource);
        expect(inputs.candidates.tags).not.toContain(grown.tags.idOf("piano"));
        expect(describeCandidates(inputs).values.every(Number.isFinite)).toBe(true);
      }
    }
  });

  test("owe nothing to a post that was left out, not even through the ids that it took", () => {
    const withHidden = buildFolksonomy([
      { user: "x", resource: "music-11", tags: ["soup", "x"], time: 0 },
      ...communityPosts(),
    ]);
    const history = selectPosts(withHidden, (post) => post > 0);
    const features = (posts, learnt) =>
      describeCandidates(inputsOn(posts, learnt, "music-user-0", "music-11"));
    expect(features(history, statisticsOf(history))).toEqual(features(communities(), statistics));
  });
});
