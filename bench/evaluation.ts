// `folkscope evaluate` with one seed, beside the built checkout that FOLKSCOPE_BENCH_OTHER names. The
// two take turns, each on a database of its own. FOLKSCOPE_BENCH_ROWS picks rows by a pattern.
import { execFile } from "node:child_process";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { dataPath, hasSharedData } from "../test/support/shared-data.ts";
import { simulatedFile } from "./support/datasets.ts";
import { timed } from "./support/timing.ts";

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
  const other = process.env.FOLKSCOPE_BENCH_OTHER;
  if (!other)
    return console.log("evaluation: FOLKSCOPE_BENCH_OTHER names no checkout to compare with.");
  const wanted = new RegExp(process.env.FOLKSCOPE_BENCH_ROWS ?? "");
  const work = WORK.filter(
    ([dataset, name]) =>
      wanted.test(`${dataset} ${name}`) && (hasSharedData || dataset.startsWith("simulated")),
  );
  const home = join(bench.folder, "other-home");
  const { Database } = await import(pathToFileURL(resolve(other, "dist/store/database.js")).href);
  const database = await Database.open({ home });
  const runOther = (args) =>
    timed(() =>
      promisify(execFile)(process.execPath, [resolve(other, "bin/folkscope.js"), ...args], {
        env: { ...bench.env, PATH: process.env.PATH, FOLKSCOPE_HOME: home },
      }),
    );
  const rows = [];
  try {
    for (const [dataset, name, line] of work) {
      const file = dataset.startsWith("simulated")
        ? await simulatedFile(bench, "paper")
        : dataPath(dataset);
      await bench.dataset(dataset, () => [file]);
      const { rowCount } = await database.pool.query("SELECT FROM datasets WHERE name = $1", [
        dataset,
      ]);
      if (rowCount === 0) await runOther(["import", dataset, file]);

      const args = ["evaluate", dataset, ...line.split(" ")];
      const [ours, theirs] = [[], []];
      for (let round = 0; round < ROUNDS; round++) {
        ours.push((await bench.command(args)).seconds);
        theirs.push((await runOther(args)).seconds);
      }
      const [own, others] = [median(ours), median(theirs)];
      rows.push({
        "Data set": dataset,
        Work: name,
        "This, s": own,
        "Other, s": others,
        "This / other": own / others,
      });
    }
  } finally {
    await database.close();
  }
  bench.report(`Evaluations with one seed, medians of ${ROUNDS} runs`, rows);
}

function median(values) {
  return values.toSorted((left, right) => left - right)[Math.floor(values.length / 2)];
}
