import { beforeAll, describe, expect, it } from "vitest";
import { meanMetrics, rankingMetrics } from "../../src/basics/ranking-metrics.ts";
import { row } from "../../src/basics/rows.ts";
import { rankTests, topOf } from "../../src/evaluation/rankings.ts";
import { testSetOf } from "../../src/evaluation/test-set.ts";
import { algorithmNamed } from "../../src/recommenders/registry.ts";
import { REAL_DATA_SETS, realFolksonomy } from "../support/real-folksonomies.ts";
import { expected, hasSharedData } from "../support/shared-data.ts";

function metricsOf(testSet, name, settings) {
  const rankings = rankTests(testSet, algorithmNamed(name), settings);
  const { user, tags } = testSet.tests;
  return (k) =>
    meanMetrics(
      Array.from(user, (_, test) => rankingMetrics(topOf(rankings, test), row(tags, test), k)),
    );
}

const deterministic = [
  "MP",
  "MP_U",
  "MP_R",
  "MP_UR",
  "CF",
  "APR",
  "FOLKRANK",
  "GIRP",
  "GIRPTM",
  "BLL",
  "BLL_C",
  "BLL_AC",
  "BLL_AC_MPR",
];

describe.runIf(hasSharedData).each(REAL_DATA_SETS)("leave last out on %s", (dataSet) => {
  let testSet;
  beforeAll(async () => {
    testSet = testSetOf(await realFolksonomy(dataSet));
  });

  it.each(deterministic)("%s matches an independent implementation", (name) => {
    const at = metricsOf(testSet, name);
    const reference = expected(`recommenders-${dataSet}`).metrics[name];
    const misses = Object.entries(reference).filter(([label, value]) => {
      const [metric, k] = label.split("@");
      return !(Math.abs(at(Number(k))[metric] - value) <= 0.0001);
    });
    expect(misses).toEqual([]);
  });
});
