import { realFolksonomy } from "../test/support/real-folksonomies.ts";
import { hasSharedData } from "../test/support/shared-data.ts";
import { accuracyOverSeeds, MAP_TARGETS } from "../test/support/trained-accuracy.ts";
import { timed } from "./support/timing.ts";

const SEEDS = [1, 2, 3];

/** The trained recommenders with their default settings, on one thread. */
export default async function (bench) {
  if (!hasSharedData) return;
  const rows = [];
  for (const [dataSet, targets] of Object.entries(MAP_TARGETS)) {
    const folksonomy = await realFolksonomy(dataSet);
    for (const algorithm of ["THREE_LT_MPR", "LDA", "PITF", "FM"]) {
      const { seconds, result } = await timed(() =>
        accuracyOverSeeds(folksonomy, algorithm, SEEDS),
      );
      rows.push({
        "Data set": dataSet,
        Algorithm: algorithm,
        "F1@5": result.f1,
        "MAP@10": result.map,
        Target: targets[algorithm],
        "Seconds a seed": seconds / SEEDS.length,
      });
    }
  }
  bench.report("Trained recommenders under leave last out, means of three seeds", rows);
}
