import { describe, expect, test } from "vitest";
import { realFolksonomy } from "../support/real-folksonomies.ts";
import { hasSharedData } from "../support/shared-data.ts";
import { accuracyOverSeeds, F1_TARGETS, MAP_TARGETS } from "../support/trained-accuracy.ts";

describe.runIf(hasSharedData).each(Object.keys(MAP_TARGETS))("with defaults on %s", (dataSet) => {
  const { THREE_LT_MPR, ...others } = MAP_TARGETS[dataSet];

  test("THREE_LT_MPR reaches its targets as a mean of three seeds", async () => {
    const { f1, map } = accuracyOverSeeds(await realFolksonomy(dataSet), "THREE_LT_MPR", [1, 2, 3]);
    expect(map).toBeGreaterThanOrEqual(THREE_LT_MPR);
    expect(f1).toBeGreaterThanOrEqual(F1_TARGETS[dataSet] ?? 0);
  });

  test.each(Object.entries(others))("%s reaches a MAP@10 of %f", async (algorithm, target) => {
    const { map } = accuracyOverSeeds(await realFolksonomy(dataSet), algorithm, [1]);
    expect(map).toBeGreaterThanOrEqual(target);
  });
});
