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
