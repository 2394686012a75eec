import { describe, expect, it } from "vitest";
import { Random } from "../../src/basics/random.ts";
import { metricsAt } from "../../src/evaluation/accuracy.ts";
import { beyondAccuracy } from "../../src/evaluation/beyond-accuracy.ts";
import { groupsOf } from "../../src/evaluation/breakdown.ts";
import { hitsOf } from "../../src/evaluation/hits.ts";
import { matchPredictions } from "../../src/evaluation/predictions.ts";
import { tagNamesOf, topOf } from "../../src/evaluation/rankings.ts";
import { holm } from "../../src/basics/resampling.ts";
import { compareMethods, confidenceIntervals } from "../../src/evaluation/significance.ts";
import { testSetOf } from "../../src/evaluation/test-set.ts";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";

const post = (user, resource, time, tags) => ({ user, resource, time, tags: tags.split(" ") });
const small = testSetOf(
  buildFolksonomy([
    post("ann", "r1", 1, "a b"),
    post("bob", "r1", 1, "a"),
    post("cy", "r2", 1, "c"),
    post("di", "r2", 1, "d"),
    post("ann", "r2", 2, "a x"),
    post("bob", "r3", 2, "c"),
    post("cy", "r3", 2, "c"),
  ]),
);
const predict = (lists) => matchPredictions(small, "mine", lists, 3);
const mine = predict([
  { user: "ann", resource: "r2", tags: [" A", "a", "b"] },
  { user: "bob", tags: ["unheard", "c"] },
  { user: "di", tags: ["d"] },
]);

describe("predictions from elsewhere", () => {
  it("are normalised, and keep the rank of a tag that the data set lacks", () => {
    const names = (test) => tagNamesOf(small, mine, topOf(mine, test));
    expect([0, 1, 2].map(names)).toEqual([["a", "b"], ["unheard", "c"], []]);
    expect(metricsAt(small, mine, 2).mrr).toBe((1 + 1 / 2 + 0) / 3);
    expect(mine).toMatchObject({ missingLists: 1, unusedLists: 1 });
  });

  it.each([
    [[{ user: "ann", resource: "r1", tags: [] }], /"r1", which is no test post/],
    [
      [
        { user: "ann", tags: [] },
        { user: "ann", tags: [] },
      ],
      /two lists/,
    ],
    [[{ user: "nobody", tags: [] }], /None of the 1 lists/],
  ])("are refused if they do not fit the split (%#)", (lists, message) => {
    expect(() => predict(lists)).toThrow(message);
  });
});

it("measures coverage, novelty and diversity on the four training posts", () => {
  expect(beyondAccuracy(small, mine, 2)).toEqual({
    postCoverage: 2 / 3,
    tagCoverage: 3 / 4,
    novelty: ((1 + 2) / 2 + (2 + 2) / 2) / 2,
    diversity: (1 - 1 / 2 + 1) / 2,
  });
});

describe("a breakdown", () => {
  const groups = (...args) => groupsOf(...args).map(({ name, tests }) => [name, ...tests]);

  it("tells new resources from known ones", () => {
    expect(groups(small, "RESOURCE")).toEqual([
      ["new resource", 1, 2],
      ["known resource", 0],
    ]);
  });

  it("starts a group at each of the user's bins, and leaves out empty groups", () => {
    const posts = { historyLengths: Int32Array.of(0, 1, 2, 9, 10, 500) };
    expect(groups(posts, "HISTORY_LENGTH", [2, 10, 11, 50])).toEqual([
      ["0–1 posts", 0, 1],
      ["2–9 posts", 2, 3],
      ["10 posts", 4],
      ["50+ posts", 5],
    ]);
  });

  it.each([[[]], [[5, 5]], [[9, 2]], [[-1]]])("refuses the bins %j", (bins) => {
    expect(() => groupsOf(small, "RESOURCE", bins)).toThrow("rising counts");
  });
});

describe("significance", () => {
  /** Each user has `each` test posts, whose one tag has the id 0. */
  function testSetWith(users, each = 1) {
    const posts = Array.from({ length: users * (each + 1) }, (_, index) =>
      post(`u${Math.floor(index / (each + 1))}`, `r${index}`, index % (each + 1), "right"),
    );
    return testSetOf(buildFolksonomy(posts), { cutAt: 1, ties: "IMPORT_ORDER" });
  }
  const hitting = (length, isHit) => ({
    depth: 1,
    tags: Int32Array.from({ length }, (_, test) => (isHit(test) ? 0 : -1)),
  });
  const methodsOn = (testSet, all) =>
    all.map((rankings, index) => ({
      label: `m${index}`,
      repeats: [{ hits: hitsOf(testSet, rankings) }],
    }));
  const compareRankings = (testSet, all, ...rest) =>
    compareMethods(testSet.tests.user, methodsOn(testSet, all), ...rest);
  const recall = { metric: "recall", k: 1 };

  it.each(["recall", "f1"])(
    "gives 9 wins and 1 loss in %s the sign test's p of 22 / 1024",
    (metric) => {
      const rankings = [hitting(20, (test) => test < 9), hitting(20, (test) => test === 9)];
      const [comparison] = compareRankings(testSetWith(20), rankings, { metric, k: 1 });
      expect(comparison.difference).toBeCloseTo(8 / 20, 12);
      expect(comparison.pValue).toBeCloseTo(22 / 1024, 2);
      expect(comparison.isSignificant).toBe(true);
    },
  );

  it("does not take many posts of two users for many users", () => {
    const rankings = [hitting(100, () => true), hitting(100, () => false)];
    expect(compareRankings(testSetWith(2, 50), rankings, recall)[0].pValue).toBeCloseTo(0.5, 1);
  });

  it("gives equal rankings a p of 1, and compares only with a baseline if there is one", () => {
    const same = hitting(20, (test) => test % 3 === 0);
    expect(
      compareRankings(testSetWith(20), [same, same, same], recall, undefined, "m1"),
    ).toMatchObject([
      { first: "m0", second: "m1", pValue: 1 },
      { first: "m2", second: "m1", pValue: 1 },
    ]);
  });

  it("finds a difference among four equally good recommenders in about 5 % of experiments at most", () => {
    const [testSet, random] = [testSetWith(60), new Random(1)];
    const falseAlarms = Array.from({ length: 100 }, () => {
      const rankings = [1, 2, 3, 4].map(() => hitting(60, () => random.next() < 0.5));
      return compareRankings(testSet, rankings, recall).some(({ isSignificant }) => isSignificant);
    });
    expect(falseAlarms.filter(Boolean).length).toBeLessThan(10);
  });

  it("corrects p-values by Holm's steps", () => {
    expect(holm([0.04, 0.01, 0.03, 0.6])).toEqual([0.09, 0.04, 0.09, 0.6]);
  });

  it("gives 200 hits in 400 the interval 0.5 ± 1.96 × 0.025", () => {
    const testSet = testSetWith(400);
    const methods = methodsOn(testSet, [hitting(400, (test) => test < 200)]);
    const [{ low, high }] = confidenceIntervals(testSet.tests.user, methods, recall);
    expect(low).toBeCloseTo(0.451, 2);
    expect(high).toBeCloseTo(0.549, 2);
  });
});
