import { beforeAll, describe, expect, test } from "vitest";
import { realFolksonomy } from "../support/real-folksonomies.ts";
import { hasSharedData } from "../support/shared-data.ts";
import { accuracyOverSeeds, F1_TARGETS, MAP_TARGETS } from "../support/trained-accuracy.ts";

/** These reach their targets even with a fraction of their training. `bench/accuracy.ts` runs it in full. */
const SHORTER = {
  "bibsonomy-core3": { PITF: { epochs: 6 }, FM: { epochs: 10 } },
  lastfm: { LDA: { sweeps: 100 } },
};

describe.runIf(hasSharedData).each(Object.keys(MAP_TARGETS))("on %s", (dataSet) => {
  const { THREE_LT_MPR, ...others } = MAP_TARGETS[dataSet];
  let folksonomy;
  beforeAll(async () => void (folksonomy = await realFolksonomy(dataSet)));

  test("THREE_LT_MPR reaches its targets as a mean of three seeds", () => {
    const { f1, map } = accuracyOverSeeds(folksonomy, "THREE_LT_MPR", [1, 2, 3]);
    expect(map).toBeGreaterThanOrEqual(THREE_LT_MPR);
    expect(f1).toBeGreaterThanOrEqual(F1_TARGETS[dataSet] ?? 0);
  });

  test.each(Object.entries(others))("%s reaches a MAP@10 of %f", (algorithm, target) => {
    const { map } = accuracyOverSeeds(folksonomy, algorithm, [1], SHORTER[dataSet][algorithm]);
    expect(map).toBeGreaterThanOrEqual(target);
  });
});
