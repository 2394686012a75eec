// The import command on every format, at 0.12 million simulated assignments. If FOLKSCOPE_BENCH_PEER
// names another built checkout, the two take turns. The better of two runs counts.
// FOLKSCOPE_BENCH_FORMATS picks formats by a regular expression.
import { readFileSync } from "node:fs";
import { dataPath, hasSharedData } from "../test/support/shared-data.ts";
import { FORMATS, simulated } from "./import/simulated-files.ts";
import { FURTHER_FORMATS } from "./import/simulated-formats.ts";
import { withReleases } from "./support/releases.ts";

const RUNS = 2;
const PROCESSOR_TIME = new URL("import/report-processor-time.js", import.meta.url).href;

export default (bench) => withReleases(bench, (releases) => measureAll(bench, releases));

async function measureAll(bench, releases) {
  const wanted = new RegExp(process.env.FOLKSCOPE_BENCH_FORMATS ?? "");
  const real = hasSharedData ? ["lastfm", "wikispeedia"] : [];
  const inputs = [...FORMATS, ...Object.keys(FURTHER_FORMATS), ...real];
  const rows = [];
  for (const input of inputs.filter((name) => wanted.test(name))) {
    const files = real.includes(input) ? dataPath(input) : await simulated(bench, input, "small");
    const [ours, peer] = await bestRuns(bench, releases, files);
    rows.push({
      input,
      "import (s)": ours.seconds,
      "processor (s)": ours.processorSeconds,
      ...(peer && {
        "peer (s)": peer.seconds,
        "peer's processor (s)": peer.processorSeconds,
        "peer / this": peer.seconds / ours.seconds,
        "peer / this, by processor": peer.processorSeconds / ours.processorSeconds,
      }),
    });
  }
  bench.report("Import by command in each format; processor time includes PostgreSQL's", rows);
}

async function bestRuns(bench, releases, files) {
  const best = releases.map(() => ({ seconds: Infinity, processorSeconds: Infinity }));
  for (let run = 0; run < RUNS; run++) {
    for (const [index, release] of releases.entries()) {
      const times = await importIntoCopy(bench, release, files);
      for (const name in times) best[index][name] = Math.min(best[index][name], times[name]);
    }
  }
  return best;
}

/** Copying the empty database is quicker than a command that deletes the data set again. */
async function importIntoCopy(bench, { env }, files) {
  const { pool } = bench.database;
  const template = /@\/(\w+)/.exec(env.DATABASE_URL)[1];
  await pool.query("DROP DATABASE IF EXISTS one_import (FORCE)");
  await pool.query(`CREATE DATABASE one_import TEMPLATE ${template}`);
  const before = await secondsOfEndedSessions(pool);
  const { seconds, stderr } = await bench.command(
    ["import", "formats", files, "--site", "tags.example.org"],
    {
      ...env,
      DATABASE_URL: env.DATABASE_URL.replace(template, "one_import"),
      NODE_OPTIONS: `--import=${PROCESSOR_TIME}`,
    },
  );
  await pool.query("DROP DATABASE one_import (FORCE)");
  const ofCommand = Number(/processor s: (\S+)/.exec(stderr)[1]);
  return { seconds, processorSeconds: ofCommand + (await secondsOfEndedSessions(pool)) - before };
}

/** Linux adds the processor time of each ended session to PostgreSQL's first process. */
async function secondsOfEndedSessions(pool) {
  if (process.platform !== "linux") return NaN;
  const fieldsOf = (id) => readFileSync(`/proc/${id}/stat`, "utf8").split(") ")[1].split(" ");
  const [{ id }] = (await pool.query("SELECT pg_backend_pid() AS id")).rows;
  const [userTicks, systemTicks] = fieldsOf(fieldsOf(id)[1]).slice(13, 15);
  return (Number(userTicks) + Number(systemTicks)) / 100;
}
