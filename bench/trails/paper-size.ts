import { buildFolksonomy } from "../../dist/folksonomy/build-folksonomy.js";
import { simulatedLogLines, simulatedUserLines } from "../../dist/formats/simulated-log.js";
import { LOG_PRESETS } from "../../dist/simulation/log-presets.js";
import { POST_PRESETS, scaledSimulation } from "../../dist/simulation/post-presets.js";
import { simulatePosts } from "../../dist/simulation/simulate-posts.js";
import { simulatedFile } from "../support/datasets.ts";
import { benchDataset } from "./measures.ts";

/** A small value makes a quick trial of the benchmark itself. */
const SCALE = Number(process.env.FOLKSCOPE_BENCH_SCALE ?? 1);
const SIZE = SCALE === 1 ? "folktrails" : `folktrails-${SCALE}`;
const NAME = `simulated-${SIZE}`;
const TITLE = `simulated data of ${SCALE === 1 ? "" : `${SCALE} × `}the paper's size`;
const POSTS = scaledSimulation(POST_PRESETS.folktrails, SCALE);
const LOG = {
  ...LOG_PRESETS.folktrails,
  states: Math.ceil(SCALE * LOG_PRESETS.folktrails.states),
  transitions: Math.ceil(SCALE * LOG_PRESETS.folktrails.transitions),
};

export async function benchPaperSize(bench) {
  const { files, moreRequests } = await inputs(bench);
  // The import is measured and the data set grows, so one from an earlier run is of no use.
  if ((await bench.database.pool.query("SELECT FROM datasets WHERE name = $1", [NAME])).rowCount) {
    await bench.command(["query", `mutation { deleteDataset(name: "${NAME}") }`]);
  }
  const imported = await bench.command(["import", NAME, ...files, "--simulated"]);
  const once = await benchDataset(bench, NAME, TITLE);
  await bench.command(["import", NAME, moreRequests]);
  const tenfold = await bench.command(["trails", NAME]);

  const row = (work, { seconds, peakMegabytes }, ratio, target) => {
    return { work, seconds, "peak MB": peakMegabytes, ratio, target };
  };
  bench.report(`The whole paper on ${TITLE}, through the command line`, [
    row("import", imported),
    row(
      "nine hypotheses on twelve subsets",
      once,
      once.seconds / imported.seconds,
      "below 1 × the import, in 2 GB",
    ),
    row(
      "the same with ten times the transitions",
      tenfold,
      tenfold.seconds / once.seconds,
      "at most 12 × the row above",
    ),
  ]);
}

async function inputs(bench) {
  let built;
  const folksonomy = () => (built ??= buildFolksonomy(simulatePosts(POSTS)));
  const file = (name, lines) => bench.input(`${NAME}-${name}`, () => inChunks(lines()));
  // The same seed picks the same states.
  const nineTimesMore = { ...LOG, transitions: 9 * LOG.transitions };
  return {
    files: [
      await simulatedFile(bench, SIZE, POSTS),
      await file("users.csv", () => simulatedUserLines(folksonomy(), LOG.seed)),
      await file("access.log", () => simulatedLogLines(folksonomy(), LOG)),
    ],
    moreRequests: await file("more.log", () => simulatedLogLines(folksonomy(), nineTimesMore)),
  };
}

function* inChunks(lines) {
  let chunk = [];
  for (const line of lines) {
    if (chunk.push(`${line}\n`) < 10_000) continue;
    yield chunk.join("");
    chunk = [];
  }
  yield chunk.join("");
}
