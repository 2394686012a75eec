import { describe, expect, it } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { POST_PRESETS, scaledSimulation } from "../../src/simulation/post-presets.ts";
import { simulatePosts } from "../../src/simulation/simulate-posts.ts";
import { pageVectors, standInPages } from "../../src/trails/page-vectors.ts";
import { pageAt } from "../../src/trails/pages.ts";
import { PageSimilarity } from "../../src/trails/similar-pages.ts";

describe("the most similar pages", () => {
  it("are the start of the full ranking, also where the search takes its shortcut", () => {
    const folksonomy = buildFolksonomy(simulatePosts(scaledSimulation(POST_PRESETS.paper, 0.1)));
    const pages = standInPages(folksonomy);
    const vectors = pageVectors(folksonomy, pages, 2);
    const similarity = new PageSimilarity(folksonomy, vectors);
    const { offsets } = vectors.byState;
    const largestClouds = [...pages.type.keys()]
      .sort(
        (left, right) => offsets[right + 1] - offsets[right] - (offsets[left + 1] - offsets[left]),
      )
      .filter((_, place) => place < 200 && place % 10 === 0);
    for (const state of largestClouds) {
      const all = similarity.mostSimilar(pageAt(pages, state), pages.type.length);
      for (const count of [0, 1, 10, 300]) {
        expect(similarity.mostSimilar(pageAt(pages, state), count)).toEqual(all.slice(0, count));
      }
    }
  });
});
