import { POST_PRESETS } from "../../dist/simulation/post-presets.js";
import { simulatePosts } from "../../dist/simulation/simulate-posts.js";
import { dataPath, hasSharedData } from "../../test/support/shared-data.ts";

/** The public data sets, where FOLKSCOPE_TEST_DATA gives their folder. */
export const REAL_DATASETS = hasSharedData ? ["bibsonomy-core3", "lastfm", "movielens-small"] : [];

export function realDataset(bench, name) {
  return bench.dataset(name, () => [dataPath(name)]);
}

/** Simulated posts in TagRec's format. `name` is a preset unless a simulation is given. */
export function simulatedFile(bench, name, simulation = POST_PRESETS[name]) {
  return bench.input(`simulated-${name}.txt`, function* () {
    let lines = [];
    for (const { user, resource, time, tags } of simulatePosts(simulation)) {
      if (lines.push(`"${user}";"${resource}";"${time}";"${tags.join()}";""\n`) < 10_000) continue;
      yield lines.join("");
      lines = [];
    }
    yield lines.join("");
  });
}

export function simulatedDataset(bench, name, simulation = POST_PRESETS[name]) {
  return bench.dataset(`simulated-${name}`, async () => [
    await simulatedFile(bench, name, simulation),
  ]);
}

/** Simulated posts of paper size, with a log of 100,000 transitions. */
export function simulatedSite(bench) {
  return bench.dataset("simulated-site", async () => {
    const folder = `${bench.folder}/site`;
    await bench.command(["simulate", folder, "--size", "paper", "--transitions", "100000"]);
    return [folder];
  });
}
