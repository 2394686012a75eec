// `folkscope evaluate` with one seed, beside the built checkout that FOLKSCOPE_BENCH_PEER names.
// FOLKSCOPE_BENCH_ROWS picks rows by a pattern.
import { dataPath, hasSharedData } from "../test/support/shared-data.ts";
import { simulatedFile } from "./support/datasets.ts";
import { sideBySide, withReleases } from "./support/releases.ts";

const ROUNDS = 5;
const COUNTING = "MP_UR GIRPTM BLL_C BLL_AC_MPR";
const WORK = [
  ["lastfm", "one recommender", "BLL_C"],
  ["lastfm", "counting, with intervals", `${COUNTING} CF --intervals`],
  ["lastfm", "search", "BLL_C --search beta=0.3,0.5,0.7 --search decay=0.3,0.5,0.7"],
  ["bibsonomy-core3", "trained", "PITF THREE_LT_MPR"],
  ["simulated-paper", "counting", COUNTING],
  ["simulated-paper", "time cut", "MP_R BLL_C --split time-cut"],
];

export default async function benchEvaluation(bench) {
  const wanted = new RegExp(process.env.FOLKSCOPE_BENCH_ROWS ?? "");
  const work = WORK.filter(
    ([dataset, name]) =>
      wanted.test(`${dataset} ${name}`) && (hasSharedData || dataset.startsWith("simulated")),
  );
  const rows = [];
  await withReleases(bench, async (releases) => {
    for (const dataset of new Set(work.map(([name]) => name))) {
      const file = dataset.startsWith("simulated")
        ? await simulatedFile(bench, "paper")
        : dataPath(dataset);
      for (const { env } of releases) await bench.command(["import", dataset, file], env);
    }
    for (const [dataset, name, line] of work) {
      const run = async ({ env }) =>
        (await bench.command(["evaluate", dataset, ...line.split(" ")], env)).seconds;
      rows.push({ "Data set": dataset, Work: name, ...(await sideBySide(releases, ROUNDS, run)) });
    }
  });
  bench.report(`Seconds for an evaluation with one seed, medians of ${ROUNDS} runs`, rows);
}
