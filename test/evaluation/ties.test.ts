import fc from "fast-check";
import { expect, it } from "vitest";
import { Random } from "../../src/basics/random.ts";
import { metricsAt } from "../../src/evaluation/accuracy.ts";
import { planOf } from "../../src/evaluation/plan.ts";
import { rankTests } from "../../src/evaluation/rankings.ts";
import { splitPost } from "../../src/evaluation/split-post.ts";
import { testSetOf, validationSetOf } from "../../src/evaluation/test-set.ts";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { ALGORITHMS } from "../../src/recommenders/registry.ts";
import { POST_PRESETS } from "../../src/simulation/post-presets.ts";
import { simulatePosts } from "../../src/simulation/simulate-posts.ts";
import { realFolksonomy } from "../support/real-folksonomies.ts";
import { hasSharedData } from "../support/shared-data.ts";

const YEAR = 365 * 86_400;
const posts = Array.from(
  simulatePosts({ ...POST_PRESETS.demo, posts: 1000, resources: 300, assignments: 3000 }),
  (post) => ({ ...post, time: YEAR * Math.floor(post.time / YEAR) }),
);
const shuffled = (seed) => buildFolksonomy(new Random(seed).shuffle([...posts]));
const named = ({ training, tests }) =>
  Array.from(tests.user, (_, test) => splitPost(training.vocabulary, tests, test));

it.each([{}, { split: "PER_USER_SHARE" }, { split: "TIME_CUT" }, { core: 2, tieSeed: 5 }])(
  "under %j, the same posts in any order give the same test and validation posts",
  (protocol) => {
    const both = (seed) => {
      const testSet = testSetOf(shuffled(seed), protocol);
      return [named(testSet), named(validationSetOf(testSet, protocol))];
    };
    const first = both(0);
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        expect(both(seed)).toEqual(first);
      }),
      { numRuns: 5 },
    );
  },
);

it("chooses others with another seed, and follows the file under IMPORT_ORDER", () => {
  const folksonomy = buildFolksonomy(posts);
  expect(named(testSetOf(folksonomy, { tieSeed: 2 }))).not.toEqual(named(testSetOf(folksonomy)));
  const last = new Map(posts.map(({ user, resource }) => [user, resource]));
  const chosen = named(testSetOf(folksonomy, { ties: "IMPORT_ORDER" }));
  expect(chosen.filter(({ user, resource }) => last.get(user) !== resource)).toEqual([]);
});

it.each(
  ALGORITHMS.filter(({ trainers }) => !trainers).map((algorithm) => [algorithm.name, algorithm]),
)("%s scores the same in any order of the posts", (_, algorithm) => {
  const [first, second] = [1, 2].map((seed) => {
    const testSet = testSetOf(shuffled(seed));
    return metricsAt(testSet, rankTests(testSet, algorithm), 10);
  });
  expect(second).toEqual(first);
});

it("follows the file in the paper's preset, unless told otherwise", () => {
  expect(planOf({ preset: "PAPER" }).protocol).toMatchObject({
    ties: "IMPORT_ORDER",
    tieSeed: null,
  });
  expect(planOf({ preset: "PAPER", protocol: { ties: "SEEDED" } }).protocol.tieSeed).toBe(1);
  expect(() => planOf({ preset: "PAPER", protocol: { tieSeed: 2 } })).toThrow("belongs to SEEDED");
});

it.runIf(hasSharedData)("counts 716 tied test posts of 1,640 on lastfm", async () => {
  const { isTied } = testSetOf(await realFolksonomy("lastfm"));
  expect([isTied.filter(Boolean).length, isTied.length]).toEqual([716, 1640]);
});
