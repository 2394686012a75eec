import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { bayesFactor, rankHypotheses } from "../../src/trails/bayes-factor.ts";
import { defaultConcentrations } from "../../src/trails/concentrations.ts";
import { logRising } from "../../src/trails/evidence.ts";
import { click, study } from "./support.ts";

describe("the evidence", () => {
  const twoStates = study([], {
    requests: [click("u", "A", "A"), click("u", "A", "A"), click("u", "A", "B")],
  });

  it("is the probability of drawing the transitions from Pólya's urn", () => {
    const [page, uniform] = twoStates.curves(["page", "uniform"], [0, 2]);
    expect(Math.exp(page.logEvidence[0])).toBeCloseTo((1 / 2) * (2 / 3) * (1 / 4), 12);
    expect(Math.exp(page.logEvidence[1])).toBeCloseTo((3 / 4) * (4 / 5) * (1 / 6), 12);
    expect(Math.exp(uniform.logEvidence[1])).toBeCloseTo((2 / 4) * (3 / 5) * (2 / 6), 12);
  });

  it("becomes the likelihood at the largest concentration, without losing digits", () => {
    const [uniform] = twoStates.curves(["uniform"], [1e15]);
    expect(uniform.logEvidence[0]).toBeCloseTo(3 * Math.log(1 / 2), 11);
  });

  it("has lnΓ(x + n) − lnΓ(x) equal to the sum of ln(x + i)", () => {
    const property = fc.property(
      fc.double({ min: 0, max: 15, noNaN: true }),
      fc.nat(500),
      (power, n) => {
        const x = 10 ** power;
        const terms = Array.from({ length: n }, (_, step) => Math.log(x + step));
        expect(logRising(x, n)).toBeCloseTo(
          terms.reduce((sum, term) => sum + term, 0),
          8,
        );
      },
    );
    fc.assert(property);
  });

  it("is computed by default up to the first power of ten that reaches 100 · m", () => {
    expect(defaultConcentrations(10)).toEqual([0, 1, 10, 100, 1000]);
    expect(defaultConcentrations(11)).toEqual([0, 1, 10, 100, 1000, 10_000]);
  });
});

describe("a ranking", () => {
  it.each([
    [0.9, "BARE_MENTION"],
    [1.1, "POSITIVE"],
    [-3.1, "STRONG"],
    [5.1, "VERY_STRONG"],
  ])("grades a log Bayes factor of %f by twice its size", (difference, strength) => {
    expect(bayesFactor(-100 + difference, -100).strength).toBe(strength);
  });

  it("gives equal evidence the same rank, whatever the rounding", () => {
    const curves = Object.entries({ a: -9, b: -5 - 1e-14, c: -5 }).map(([hypothesis, value]) => {
      return { hypothesis, logEvidence: [value] };
    });
    const ranking = rankHypotheses(curves, 0);
    expect(ranking.map(({ rank, hypothesis }) => `${rank} ${hypothesis}`)).toEqual([
      "1 b",
      "1 c",
      "3 a",
    ]);
    expect(ranking.map(({ overNext }) => overNext?.logBayesFactor)).toEqual([0, 4, undefined]);
  });
});
