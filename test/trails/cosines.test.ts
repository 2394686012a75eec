import { expect, test } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { POST_PRESETS } from "../../src/simulation/post-presets.ts";
import { simulatePosts } from "../../src/simulation/simulate-posts.ts";
import { dotByLookUp, SpreadVector } from "../../src/trails/cosines.ts";
import { pageVectors, standInPages, vectorOfState } from "../../src/trails/page-vectors.ts";

test("looking one vector's tags up gives the cosine that walking the other does", () => {
  const folksonomy = buildFolksonomy(simulatePosts(POST_PRESETS.demo));
  const vectors = pageVectors(folksonomy, standInPages(folksonomy), 1);
  const states = [...vectors.pages.type.keys()];
  for (const source of [0, 200, states.at(-1)]) {
    const vector = vectorOfState(vectors.byState, source);
    const spread = new SpreadVector(vectors.idf.length).hold(vector);
    expect(states.map((state) => dotByLookUp(vector, vectors, state))).toEqual(
      states.map((state) => expect.closeTo(spread.dot(vectors.byState, state), 12)),
    );
    expect(dotByLookUp(vector, vectors, source)).toBeCloseTo(1, 12);
  }
});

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
