import { describe, expect, it } from "vitest";
import { planOf } from "../../src/evaluation/plan.ts";
import { protocolOf } from "../../src/evaluation/protocol.ts";
import { testSetOf, validationSetOf } from "../../src/evaluation/test-set.ts";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { POST_PRESETS } from "../../src/simulation/post-presets.ts";
import { simulatePosts } from "../../src/simulation/simulate-posts.ts";
import { realFolksonomy } from "../support/real-folksonomies.ts";
import { hasSharedData } from "../support/shared-data.ts";

const post = (user, resource, time, tags = ["t"]) => ({ user, resource, time, tags });
const small = buildFolksonomy([
  post("a", "r1", 1),
  post("a", "r2", 2),
  post("a", "r3", 3),
  post("b", "r3", 4),
  post("b", "r4", 5),
  post("c", "r3", 3),
]);
const demo = buildFolksonomy(simulatePosts(POST_PRESETS.demo));
const byText = (left, right) => left.localeCompare(right);
const pairs = ({ user, resource }) => Array.from(user, (id, index) => [id, resource[index]].join());

describe("a test set", () => {
  it("counts each test post's history, its resource's posts, and those that are later", () => {
    const { historyLengths, resourcePosts, laterPosts } = testSetOf(small);
    expect([[...historyLengths], [...resourcePosts], [...laterPosts]]).toEqual([
      [2, 1],
      [2, 0],
      [1, 0],
    ]);
  });

  it("lets minUserPosts choose what is scored, but not what is trained on", () => {
    const { tests, training } = testSetOf(small, { minUserPosts: 3 });
    expect([[...tests.time], [...training.posts.time]]).toEqual([[3], [1, 2, 4, 3]]);
  });

  it("counts all of a user's posts for minUserPosts under a per-user share", () => {
    const { tests } = testSetOf(small, {
      split: "PER_USER_SHARE",
      testShare: 0.5,
      minUserPosts: 3,
    });
    expect([...tests.time]).toEqual([2, 3]);
  });

  it("scores new users after a time cut, and takes the p-core of the training posts alone", () => {
    const square = [post("a", "r1", 1), post("a", "r2", 1), post("b", "r1", 1), post("b", "r2", 1)];
    const posts = [...square, post("c", "r1", 2), post("c", "r2", 9)];
    const { training, historyLengths } = testSetOf(buildFolksonomy(posts), { cutAt: 5, core: 2 });
    expect([[...training.posts.time], [...historyLengths]]).toEqual([[1, 1, 1, 1], [0]]);
  });

  it("is refused, with the counts, if nothing is left to test", () => {
    expect(() => testSetOf(small, { minUserPosts: 9 })).toThrow(
      /leaves 4 to train on and 0 to test/,
    );
  });

  it.runIf(hasSharedData)(
    "has later posts on 544 of bibsonomy-core3's test resources",
    async () => {
      const { laterPosts } = testSetOf(await realFolksonomy("bibsonomy-core3"), {
        ties: "IMPORT_ORDER",
      });
      expect(laterPosts.filter((count) => count > 0)).toHaveLength(544);
    },
  );
});

describe.each([{}, { split: "PER_USER_SHARE" }, { split: "TIME_CUT" }, { cutAt: 1.28e9 }])(
  "under %j",
  (protocol) => {
    it("the validation split lies inside the training posts", () => {
      const testSet = testSetOf(demo, protocol);
      const { training, tests } = validationSetOf(testSet, protocol);
      expect([...pairs(training.posts), ...pairs(tests)].toSorted(byText)).toEqual(
        pairs(testSet.training.posts).toSorted(byText),
      );
    });
  },
);

describe("a plan", () => {
  it.each([
    [{ testShare: 0.2 }, /needs the split/],
    [{ split: "TIME_CUT", testShare: 20 }, /0.2 for 20 %, but is 20/],
    [{ cutAt: 1, testShare: 0.2 }, /not both/],
    [{ split: "PER_USER_SHARE", cutAt: 1 }, /belongs to TIME_CUT/],
    [{ core: 0 }, /core must be a whole number/],
    [{ sample: { share: 0, seed: 1 } }, /sample's share/],
  ])("refuses the protocol %j", (protocol, message) => {
    expect(() => protocolOf(protocol)).toThrow(message);
  });

  it("writes out every default, apart from the settings that are searched", () => {
    const search = { metric: "map", k: 10, grid: [{ setting: "beta", values: [0, 1] }] };
    const recommenders = [{ algorithm: "BLL_C" }, { algorithm: "BLL_C", beta: 0.3 }];
    expect(
      planOf({ recommenders, search }).recommenders.map(({ method, settings }) => [
        method,
        settings,
      ]),
    ).toEqual([
      ["BLL_C", { decay: 0.5 }],
      ["BLL_C:beta=0.3", { beta: 0.3, decay: 0.5 }],
    ]);
  });

  it.each([
    [{ setting: "betta", values: [1] }, /Did you mean "beta"/],
    [{ setting: "beta", values: [2] }, /from 0 to 1, but is 2/],
    [{ setting: "beta", values: [] }, /no values/],
    [{ setting: "seed", values: [1, 2] }, /seed is not searched/],
    [{ setting: "beta", values: Array(257).fill(0) }, /257 combinations/],
  ])("refuses a bad search before any work (%#)", (axis, message) => {
    const search = { metric: "map", k: 10, grid: [axis] };
    expect(() => planOf({ recommenders: [{ algorithm: "BLL_C" }], search })).toThrow(message);
  });
});
