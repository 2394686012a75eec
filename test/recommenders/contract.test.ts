import { describe, expect, test } from "vitest";
import { rankTests } from "../../src/evaluation/rankings.ts";
import { testSetOf } from "../../src/evaluation/test-set.ts";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { countsOf } from "../../src/folksonomy/counts.ts";
import { selectPosts } from "../../src/folksonomy/select-posts.ts";
import { fromPieces, toPieces } from "../../src/compute/serialize.ts";
import { answerQuery } from "../../src/recommenders/answer-query.ts";
import { peakBytes } from "../../src/recommenders/peak-bytes.ts";
import { Recommender } from "../../src/recommenders/recommender.ts";
import { ALGORITHMS } from "../../src/recommenders/registry.ts";
import { resolveSettings } from "../../src/recommenders/settings.ts";
import { trainModels } from "../../src/recommenders/training.ts";
import { communityPosts } from "../support/communities.ts";
import { namesOf, scoresOf, trained } from "./support.ts";

/** Uneven counts and titles, so that every algorithm has something to go by. */
const POSTS = [
  { user: "music-user-1", resource: "code-1", tags: ["rust"], time: 0 },
  ...communityPosts(),
]
  .filter((_, index) => index % 7 !== 3)
  .map((post) => ({ ...post, title: `About ${post.resource}` }));
const folksonomy = buildFolksonomy(POSTS);
const KNOWN = { user: "music-user-1", resource: "code-3" };
const QUERIES = [KNOWN, { user: KNOWN.user }, { resource: KNOWN.resource }, {}];

/** What an algorithm needs to recommend anything. One that is not listed must answer when given both. */
const NEEDS_USER = /^(MP_U|MOST_RECENT|CF|GIRP|BLL|BLL_AC|THREE_L|THREE_LT)$/;
const NEEDS_RESOURCE = /^(MP_R|CONTENT)$/;
const NEEDS_EITHER = /^(MP_UR|FOLKRANK|GIRPTM|BLL_C|LDA|PITF|FM|.*_MPR|.*_MPR_CONTENT)$/;
const NEEDS_NOTHING = /^(MP|APR|LEARNED)$/;

/** The allowed answers to whether the list has any tag. */
function mayAnswer({ name }, { user, resource }) {
  if ((user && resource) || NEEDS_NOTHING.test(name)) return [true];
  if (NEEDS_USER.test(name)) return [Boolean(user)];
  if (NEEDS_RESOURCE.test(name)) return [Boolean(resource)];
  if (NEEDS_EITHER.test(name)) return [Boolean(user ?? resource)];
  return [true, false];
}

function expectRanking(list, algorithm, query) {
  expect(mayAnswer(algorithm, query)).toContain(list.length > 0);
  const scores = list.map(({ score }) => Number(score.toPrecision(12)));
  expect(scores).toEqual(scores.toSorted((left, right) => right - left));
  expect(scores.every(Number.isFinite)).toBe(true);
  expect(algorithm.hasSignedScores || scores.every((score) => score > 0)).toBe(true);
  expect(new Set(namesOf(list)).size).toBe(list.length);
}

function arrayBytes(value) {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (!(value instanceof Object)) return 0;
  return Object.values(value).reduce((bytes, part) => bytes + arrayBytes(part), 0);
}

describe.each(ALGORITHMS)("$name", (algorithm) => {
  const settings = resolveSettings(algorithm);
  const models = trainModels(algorithm, folksonomy, settings);
  const askOn = (posts, parts = models) => {
    const recommender = new Recommender(algorithm, posts, settings, parts);
    return (query) => answerQuery(posts, recommender, { time: 1e7, ...query });
  };
  const ask = askOn(folksonomy);

  test("ranks distinct tags, best first, whether or not the user and resource are known", () => {
    for (const query of QUERIES) expectRanking(ask(query), algorithm, query);
  });

  test("recommends nothing from empty data", () => {
    for (const empty of [buildFolksonomy([]), selectPosts(folksonomy, () => false)]) {
      expect(trained(algorithm, empty)({ ...KNOWN, fill: true })).toEqual([]);
    }
  });

  test("copes with one user who has one post, made this very second", () => {
    const post = { user: "ann", resource: "r", tags: ["only"], time: 5, title: "Alone" };
    const list = trained(algorithm, buildFolksonomy([post]))(post);
    // The one tag has all weight with or without a preference, so FolkRank's difference is 0.
    expect(namesOf(list)).toEqual(algorithm.name === "FOLKRANK" ? [] : ["only"]);
    expect(list.every(({ score }) => Number.isFinite(score))).toBe(true);
  });

  test("gives the same digits for the same seed, however the ids are numbered", () => {
    const decoys = POSTS.toReversed().map((post, index) => ({
      ...post,
      user: `decoy-${index % 3}`,
    }));
    const renumbered = buildFolksonomy([
      { ...POSTS.at(-1), resource: "decoy" },
      ...decoys,
      ...POSTS,
    ]);
    const again = trained(
      algorithm,
      selectPosts(renumbered, (post) => post >= renumbered.postCount - POSTS.length),
    );
    for (const query of QUERIES) expect(scoresOf(again(query))).toEqual(scoresOf(ask(query)));
  });

  test("makes no use of the test posts' tags", () => {
    const latest = new Set(new Map(POSTS.map((post) => [post.user, post])).values());
    const changed = POSTS.map((post) =>
      latest.has(post) ? { ...post, tags: ["leak", "soup"] } : post,
    );
    const namesRanked = (posts) =>
      Array.from(
        rankTests(testSetOf(posts), algorithm).tags,
        (tag) => tag >= 0 && posts.tags.nameOf(tag),
      );
    expect(namesRanked(buildFolksonomy(changed))).toEqual(namesRanked(folksonomy));
  });

  test("ranks a request alike alone and among others", () => {
    const { user, resource } = folksonomy.posts;
    const requests = Array.from({ length: 20 }, (_, index) => ({
      user: user[index],
      resource: resource[3 * index],
      time: 1e7,
    }));
    const rankAll = (some) => [
      ...new Recommender(algorithm, folksonomy, settings, models).rankAll(some, 4),
    ];
    expect(rankAll(requests)).toEqual(requests.flatMap((request) => rankAll([request])));
  });

  test("gives the start of its full list, and what follows when tags are excluded", () => {
    const full = namesOf(ask(KNOWN));
    expect(namesOf(ask({ ...KNOWN, first: 2 }))).toEqual(full.slice(0, 2));
    expect(namesOf(ask({ ...KNOWN, first: 2, exclude: [full[0]] }))).toEqual(full.slice(1, 3));
    expect(ask({ ...KNOWN, first: 0 })).toEqual([]);
  });

  test("explains each score by terms that add up to it", () => {
    for (const { score, parts } of QUERIES.flatMap((query) => ask({ ...query, explain: true }))) {
      expect(parts.reduce((sum, { value }) => sum + value, 0)).toBeCloseTo(score, 5);
    }
    expect(ask({ ...KNOWN, explain: true })[0].reasons[0]).toMatch(/^\w.* .*\.$/);
  });

  test("serves newer posts, with new names, from models that were stored", async () => {
    const newcomer = {
      user: "new",
      resource: "new",
      tags: ["new", "jazz"],
      time: 9e5,
      title: "New",
    };
    const grown = buildFolksonomy([...POSTS, newcomer, { ...newcomer, resource: "music-1" }]);
    const restored = await fromPieces(toPieces(models));
    for (const query of [...QUERIES, { user: "new", resource: "new" }]) {
      const list = askOn(grown, restored)(query);
      expectRanking(list, algorithm, query);
      expect(list).toEqual(askOn(grown)(query));
    }
  });

  test("states a training peak that holds its models, and that grows with the data", () => {
    const counts = countsOf(folksonomy);
    const peak = peakBytes(algorithm, settings, counts);
    const tenfold = Object.fromEntries(Object.entries(counts).map(([name, n]) => [name, 10 * n]));
    const larger = peakBytes(algorithm, settings, tenfold);
    expect(peak.training).toBeGreaterThanOrEqual(arrayBytes(models));
    expect(larger.training > peak.training).toBe(Boolean(algorithm.trainers));
    expect(larger.scoring).toBeGreaterThan(peak.scoring);
  });

  test("refuses a setting outside its limits, and one that it does not have", () => {
    for (const [name, { min, max }] of Object.entries(algorithm.settings)) {
      for (const value of [min - 1, max + 1, NaN]) {
        expect(() => resolveSettings(algorithm, { [name]: value })).toThrow(
          `from ${min} to ${max}, but is ${value}`,
        );
      }
    }
    expect(() => resolveSettings(algorithm, { speed: 1 })).toThrow('has no setting "speed"');
  });
});
