import { metricsAt } from "../../src/evaluation/accuracy.ts";
import { rankTests } from "../../src/evaluation/rankings.ts";
import { testSetOf } from "../../src/evaluation/test-set.ts";
import { algorithmNamed } from "../../src/recommenders/registry.ts";

/** The published MAP@10 less .01, except THREE_LT_MPR on BibSonomy, which has none. */
export const MAP_TARGETS = {
  "bibsonomy-core3": { PITF: 0.411, FM: 0.398, THREE_LT_MPR: 0.425 },
  lastfm: { PITF: 0.326, LDA: 0.296, THREE_LT_MPR: 0.328 },
};

/** Of THREE_LT_MPR. */
export const F1_TARGETS = { "bibsonomy-core3": 0.34 };

/** Means of F1@5 and MAP@10 under leave last out, with default settings but for those given. */
export function accuracyOverSeeds(folksonomy, algorithm, seeds, settings = {}) {
  const testSet = testSetOf(folksonomy, { ties: "IMPORT_ORDER" });
  const runs = seeds.map((seed) =>
    rankTests(testSet, algorithmNamed(algorithm), { ...settings, seed }),
  );
  const mean = (metric, k) =>
    runs.reduce((sum, rankings) => sum + metricsAt(testSet, rankings, k)[metric], 0) / runs.length;
  return { f1: mean("f1", 5), map: mean("map", 10) };
}
