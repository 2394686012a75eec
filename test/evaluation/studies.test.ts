import { describe, expect, test } from "vitest";
import { Random } from "../../src/basics/random.ts";
import { armOf } from "../../src/evaluation/studies/arms.ts";
import { compareArms } from "../../src/evaluation/studies/compare-arms.ts";

const users = Array.from({ length: 8000 }, (_, index) => `user-${index}`);
const halves = [{ weight: 1 }, { weight: 1 }];

describe("assigning users to arms", () => {
  test("goes by SHA-256, so that anyone can check it", () => {
    // `printf 'spring\nann' | sha256sum` begins with 31f1e1c2.
    const sixteenths = Array.from({ length: 16 }, () => ({ weight: 1 }));
    expect(armOf("spring", sixteenths, "ann")).toBe(0x3);
  });

  test("follows the weights", () => {
    const arms = [{ weight: 3 }, { weight: 1 }];
    const share = users.filter((user) => armOf("s", arms, user) === 0).length / users.length;
    expect(Math.abs(share - 0.75)).toBeLessThan(0.015);
  });

  test("is independent from one study to the next", () => {
    const same = users.filter((user) => armOf("a", halves, user) === armOf("b", halves, user));
    expect(Math.abs(same.length / users.length - 0.5)).toBeLessThan(0.017);
  });
});

describe("comparing arms in simulated studies", () => {
  /** Users differ in how readily they accept, and a few see a hundred times more lists than most. */
  function simulatedArm(random, lift) {
    return Float64Array.from({ length: 100 }, () => {
      const readiness = 0.1 + 0.6 * random.next() + lift;
      const lists = Math.min(500, Math.floor(2 / (1 - random.next())));
      let accepted = 0;
      for (let list = 0; list < lists; list++) if (random.next() < readiness) accepted++;
      return accepted / lists;
    });
  }
  const studies = (count, lift) =>
    Array.from({ length: count }, (_, study) => {
      const random = new Random(study);
      return compareArms([simulatedArm(random, 0), simulatedArm(random, lift)])[1];
    });
  const shareWith = (all, holds) => all.filter(holds).length / all.length;
  const covers = ({ low, high }, truth) => low <= truth && truth <= high;

  test("equal arms differ in about 5 % of studies, and intervals hold the truth in about 95 %", () => {
    const all = studies(200, 0);
    expect(shareWith(all, (arm) => arm.versusControl.isSignificant)).toBeLessThan(0.085);
    expect(shareWith(all, (arm) => covers(arm.interval, 0.4))).toBeGreaterThan(0.9);
    expect(shareWith(all, (arm) => covers(arm.versusControl.interval, 0))).toBeGreaterThan(0.9);
  });

  test("a planted difference of 0.2 is found", () => {
    const all = studies(40, 0.2).map((arm) => arm.versusControl);
    expect(shareWith(all, ({ isSignificant }) => isSignificant)).toBeGreaterThan(0.9);
    expect(all.reduce((sum, { difference }) => sum + difference, 0) / 40).toBeCloseTo(0.2, 1);
  });
});

test("an arm with fewer than 20 users has a mean, but no interval and no test", () => {
  const [, few, none] = compareArms([
    new Float64Array(20),
    Float64Array.of(1, 0.5),
    Float64Array.of(),
  ]);
  expect(few).toEqual({ mean: 0.75, interval: null, versusControl: null });
  expect(none.mean).toBeNull();
});

test("p-values are corrected for the number of arms", () => {
  const arm = (ones) => new Float64Array(20).fill(1, 0, ones);
  const [, better, same] = compareArms([arm(5), arm(12), arm(5)]).map((a) => a.versusControl);
  // Fisher's exact test gives 0.0536 for 12 of 20 against 5 of 20.
  expect(better.pValue).toBeCloseTo(0.0536, 2);
  expect(better.adjustedPValue).toBe(2 * better.pValue);
  expect(same.adjustedPValue).toBe(1);
});
