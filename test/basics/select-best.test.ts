import fc from "fast-check";
import { expect, test } from "vitest";
import { Cutoff } from "../../src/basics/cutoff.ts";
import { selectBest } from "../../src/basics/select-best.ts";

function bestOf(scores, count, floor = 0) {
  const ids = Int32Array.from(scores.keys());
  const values = Float64Array.from(scores);
  const best = new Int32Array(count);
  const laterFirst = (id, other) => other - id;
  return [
    ...best.subarray(
      0,
      selectBest({ ids, size: ids.length, values, floor, compareTied: laterFirst }, best),
    ),
  ];
}

const anyScores = fc.array(fc.integer({ min: -3, max: 6 }), { maxLength: 40, size: "max" });

test("scores equal to 12 significant digits tie, and others do not", () => {
  expect(bestOf([0.1 + 0.2, 0.3], 1)).toEqual([1]);
  expect(bestOf([0.300000000001, 0.3], 1)).toEqual([0]);
});

test("the best are the start of a full sort of the scores above the floor", () => {
  fc.assert(
    fc.property(
      anyScores,
      fc.constantFrom(0, 1, 5, 1000),
      fc.constantFrom(0, -Infinity),
      (scores, count, floor) => {
        const sorted = [...scores.keys()]
          .filter((id) => scores[id] > floor)
          .sort((a, b) => scores[b] - scores[a] || b - a);
        expect(bestOf(scores, count, floor)).toEqual(sorted.slice(0, count));
      },
    ),
  );
});

test("a cutoff never drops one of the best, even in a tie", () => {
  fc.assert(
    fc.property(anyScores, fc.constantFrom(1, 5, 1000), (scores, depth) => {
      const cutoff = new Cutoff(depth);
      const kept = scores.map((score) => {
        if (score <= cutoff.value) return -Infinity;
        cutoff.admit(score);
        return score;
      });
      expect(bestOf(kept, depth, -Infinity)).toEqual(bestOf(scores, depth, -Infinity));
    }),
  );
});

test("a long list is the start of a full sort too, with many ties among many more scores", () => {
  const scores = Array.from({ length: 10_000 }, (_, id) => (id * 37) % 101);
  const sorted = [...scores.keys()].sort((a, b) => scores[b] - scores[a] || b - a);
  expect(bestOf(scores, 600)).toEqual(sorted.slice(0, 600));
});
