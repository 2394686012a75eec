import { describe, expect, it } from "vitest";
import { Random } from "../../src/basics/random.ts";
import { methodsOf, metricsOverSeeds } from "../../src/evaluation/methods.ts";
import { planOf, writtenOut } from "../../src/evaluation/plan.ts";
import { compareMethods, confidenceIntervals } from "../../src/evaluation/significance.ts";

/** One test post with one tag for each character: the rank of its hit, or "-" for none. */
function hitsAt(text) {
  const ranks = Array.from(text, Number);
  const upTo = (end) => ranks.slice(0, end).filter(Boolean);
  const offsets = Int32Array.from({ length: ranks.length + 1 }, (_, end) => upTo(end).length);
  return {
    ranks: { offsets, values: Int32Array.from(upTo()) },
    wanted: new Int32Array(ranks.length).fill(1),
  };
}
const method = (label, ...seeds) => ({
  label,
  repeats: seeds.map((text) => ({ hits: hitsAt(text) })),
});
const usersOf = (count) => Int32Array.from({ length: count }, (_, user) => user);
const mrr = { metric: "mrr", k: 3 };

// The expected values are from SciPy 1.10: tstd, hmean, bootstrap, and all 2¹² swaps of users,
// convolved with stats.t. Without the seeds' luck, p would be .032 and the interval .602 to .778.
describe("a method with three seeds", () => {
  const seeded = method("A", "112131-12111", "1-2113112-21", "21113-1-3112");
  const plain = method("B", "2-31-2-13-21");

  it("has the mean and the sample deviation of its seeds' metrics", () => {
    const [at3, at2] = [metricsOverSeeds(seeded, 3), metricsOverSeeds(seeded, 2)];
    expect(at3.means.mrr).toBeCloseTo(0.6898148148148148, 12);
    expect(at3.deviations.mrr).toBeCloseTo(0.0764940353789736, 12);
    expect(at2.means.f1).toBeCloseTo(0.5, 12);
    expect(at2.deviations.f1).toBeCloseTo(0.05555555555555558, 12);
    expect(metricsOverSeeds(plain, 3).deviations).toBeNull();
  });

  it("has an interval over users and seeds", () => {
    const [{ low, high }] = confidenceIntervals(usersOf(12), [seeded], mrr);
    expect(Math.abs(low - 0.5406)).toBeLessThan(0.015);
    expect(Math.abs(high - 0.8401)).toBeLessThan(0.015);
  });

  it("is tested once, over users and seeds", () => {
    const comparisons = compareMethods(usersOf(12), [seeded, plain], mrr);
    expect(comparisons).toMatchObject([
      { first: "A", second: "B", difference: expect.closeTo(0.25925925925925924, 12) },
    ]);
    expect(Math.abs(comparisons[0].adjustedPValue - 0.055)).toBeLessThan(0.006);
  });
});

it("seldom finds a difference between equal methods whose seeds differ far more than their users", () => {
  const random = new Random(1);
  const oneSeed = () => {
    const chance = 0.5 + 0.1 * random.normal();
    return Array.from({ length: 300 }, () => (random.next() < chance ? "1" : "-")).join("");
  };
  const falseAlarms = Array.from({ length: 40 }, () => {
    const methods = ["A", "B"].map((label) => method(label, ...Array.from({ length: 5 }, oneSeed)));
    return compareMethods(usersOf(300), methods, mrr)[0].isSignificant;
  });
  expect(falseAlarms.filter(Boolean).length).toBeLessThanOrEqual(4);
});

describe("a plan with seeds", () => {
  const labelsOf = (given) =>
    methodsOf(
      planOf(given).recommenders.flatMap(({ method, repeats }) =>
        repeats.map(({ label }) => ({ label, method })),
      ),
    ).map(({ label, repeats }) => [label, ...repeats.map((repeat) => repeat.label)]);

  it("repeats only what has a seed and was given none", () => {
    const recommenders = [
      { algorithm: "MP" },
      { algorithm: "PITF", factors: 4 },
      { algorithm: "FM", seed: 7 },
    ];
    expect(labelsOf({ recommenders, seeds: 2 })).toEqual([
      ["MP", "MP"],
      ["PITF:factors=4", "PITF:factors=4,seed=1", "PITF:factors=4,seed=2"],
      ["FM:seed=7", "FM:seed=7"],
    ]);
    const plan = planOf({ recommenders, seeds: 2 });
    expect(planOf(JSON.parse(JSON.stringify(writtenOut(plan))))).toEqual(plan);
  });

  it("takes seeds that are listed one by one as repeats, and each of them once", () => {
    const recommenders = [1, 2, 2].map((seed) => ({ algorithm: "PITF", seed }));
    expect(labelsOf({ recommenders })).toEqual([["PITF", "PITF", "PITF:seed=2"]]);
  });
});
