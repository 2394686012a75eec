import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { meanMetrics, rankingMetrics } from "../../src/basics/ranking-metrics.ts";

const ids = fc.uniqueArray(fc.nat(12), { minLength: 1, maxLength: 10 });

describe("the metrics of one ranking", () => {
  it("follow their formulas for hits at ranks 2 and 4 of three wanted tags", () => {
    expect(rankingMetrics([9, 1, 8, 2], [1, 2, 3], 5)).toEqual({
      precision: 2 / 5,
      recall: 2 / 3,
      f1: expect.closeTo(1 / 2, 12),
      mrr: 1 / 2,
      mrrAllTags: (1 / 2 + 1 / 4) / 3,
      map: (1 / 2 + 2 / 4) / 3,
      ndcg: expect.closeTo((0.63093 + 0.43068) / (1 + 0.63093 + 0.5), 4),
    });
  });

  it("cut the ideal list at k for nDCG, but divide MAP by all wanted tags", () => {
    expect(rankingMetrics([1, 2, 3], [1, 2, 3, 4], 2)).toMatchObject({ ndcg: 1, map: 1 / 2 });
  });

  it("are all 0 for an empty ranking", () => {
    expect(new Set(Object.values(rankingMetrics([], [1], 5)))).toEqual(new Set([0]));
  });

  it("lie between 0 and 1 and ignore what comes after rank k", () => {
    fc.assert(
      fc.property(ids, ids, fc.integer({ min: 1, max: 12 }), (ranking, wanted, k) => {
        const metrics = rankingMetrics(ranking, wanted, k);
        expect(metrics).toEqual(rankingMetrics(ranking.slice(0, k), wanted, k));
        expect(Object.values(metrics).filter((value) => !(value >= 0 && value <= 1))).toEqual([]);
      }),
    );
  });
});

it("takes the mean F1 from mean precision and mean recall", () => {
  const means = meanMetrics([
    rankingMetrics([1, 9], [1], 2),
    rankingMetrics([1, 2], [1, 2, 3, 4], 2),
  ]);
  expect(means).toMatchObject({ precision: 0.75, recall: 0.75, f1: 0.75 });
});
