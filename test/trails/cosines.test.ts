import { expect, test } from "vitest";
import { SpreadVector } from "../../src/trails/cosines.ts";

test.each([100, 2_000_000])(
  "a dot product among %i tags counts the held vector alone",
  (tagCount) => {
    const last = tagCount - 1;
    const rows = {
      offsets: Int32Array.of(0, 0, 5),
      values: Int32Array.of(last, 31, 32, 5, 0),
      weights: Float64Array.of(1, 10, 100, 1000, 10_000),
    };
    const spread = new SpreadVector(tagCount)
      .hold({ tags: Int32Array.of(5, 32), weights: Float64Array.of(9, 9) })
      .hold({ tags: Int32Array.of(0, 7, 31, last), weights: Float64Array.of(4, 9, 3, 2) });
    expect([spread.dot(rows, 0), spread.dot(rows, 1)]).toEqual([0, 40_032]);
  },
);
