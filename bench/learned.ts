// LEARNED at paper size: training plus prediction against TagRec's CF (see support/tagrec-peer.ts),
// and live requests. FOLKSCOPE_BENCH_LEARNED names another of the parts below, which take
// minutes each.
import { testSetOf } from "../dist/evaluation/index.js";
import { buildFolksonomy } from "../dist/folksonomy/build-folksonomy.js";
import { POST_PRESETS } from "../dist/simulation/post-presets.js";
import { simulatePosts } from "../dist/simulation/simulate-posts.js";
import { accuracy } from "./learned/accuracy.ts";
import { text, training } from "./learned/training.ts";
import { twins } from "./learned/twins.ts";
import { measureLive } from "./recommenders.ts";
import { realDataset, simulatedDataset } from "./support/datasets.ts";
import { runTagRec, TAGREC } from "./support/tagrec-peer.ts";
import { costsOf, sampleOfTests } from "./tagrec.ts";

const PEER_SAMPLE = 250;

export default function (bench) {
  const parts = { speed, live, training, text, accuracy, twins };
  return parts[process.env.FOLKSCOPE_BENCH_LEARNED ?? "speed"](bench);
}

async function speed(bench) {
  const dataset = await simulatedDataset(bench, "paper");
  const { seconds, peakMegabytes } = await costsOf(bench, dataset, "LEARNED");
  const peer = TAGREC && (await collaborativeFiltering(bench));
  bench.report("LEARNED: training plus prediction at simulated paper size", [
    {
      seconds,
      "peak MB": peakMegabytes,
      ...(peer && { "TagRec's CF, seconds": peer.seconds, "times faster": peer.seconds / seconds }),
    },
  ]);
  await measureLive(bench, dataset, ["LEARNED"]);
}

/** The other benchmarks' data sets have no texts. */
async function live(bench) {
  await measureLive(bench, await realDataset(bench, "cooking"), ["CONTENT", "LEARNED"]);
}

function collaborativeFiltering(bench) {
  const testSet = testSetOf(buildFolksonomy(simulatePosts(POST_PRESETS.paper)));
  return runTagRec(bench, "CF", testSet, sampleOfTests(testSet, PEER_SAMPLE));
}
