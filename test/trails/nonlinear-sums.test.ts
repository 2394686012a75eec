import { expect, test } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { POST_PRESETS } from "../../src/simulation/post-presets.ts";
import { simulatePosts } from "../../src/simulation/simulate-posts.ts";
import { emptyNavigation } from "../../src/trails/build-navigation.ts";
import { compileHypothesis } from "../../src/trails/hypotheses/compile-hypothesis.ts";
import { parseHypothesis } from "../../src/trails/hypotheses/parse-hypothesis.ts";
import { standInPages } from "../../src/trails/page-vectors.ts";
import { StateSpace } from "../../src/trails/state-space.ts";
import { selectStates } from "../../src/trails/states.ts";

const folksonomy = buildFolksonomy(simulatePosts(POST_PRESETS.demo));
const pages = standInPages(folksonomy);
const site = { ...emptyNavigation(), pages };
const { states } = selectStates(
  folksonomy,
  site,
  pages.type.map(() => 1),
  2,
);
const space = new StateSpace(folksonomy, states);

test.each(["!tfidf", "!!tfidf", "tfidf*tfidf*!page", "(tfidf + !tfidf)*(tfidf + folk)"])(
  "a row of %s sums to its cells, with frequent tags among rare ones",
  (text) => {
    const { belief, rowSum } = compileHypothesis(space, parseHypothesis(text));
    for (let source = 0; source < space.size; source += 7) {
      const cells = Array.from({ length: space.size }, (_, target) => belief.at(source, target));
      expect(rowSum(source)).toBeCloseTo(
        cells.reduce((sum, cell) => sum + cell),
        9,
      );
    }
  },
);
