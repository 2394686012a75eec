// Every format at 0.4 million simulated assignments, beside the built checkout that
// FOLKSCOPE_BENCH_PEER names. The two take turns, and the best of three runs counts.
// FOLKSCOPE_BENCH_FORMATS picks formats by a regular expression.
import { execFile } from "node:child_process";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { dataPath, hasSharedData } from "../test/support/shared-data.ts";
import { FORMATS, simulated } from "./import/simulated-files.ts";
import { FURTHER_FORMATS } from "./import/simulated-formats.ts";
import { timed } from "./support/timing.ts";

const RUNS = 3;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const node = async (args, env = {}) =>
  (await promisify(execFile)(process.execPath, args, { env: { ...process.env, ...env } })).stdout;

export default async function (bench) {
  const other = process.env.FOLKSCOPE_BENCH_PEER;
  if (!other)
    return console.log("formats: FOLKSCOPE_BENCH_PEER names no checkout to compare with.");
  const checkouts = [
    { folder: here(".."), home: bench.env.FOLKSCOPE_HOME },
    { folder: resolve(other), home: join(bench.folder, "other-home") },
  ];
  // Held open, as this checkout's is, so that no command has to start PostgreSQL.
  const { Database } = await import(`${checkouts[1].folder}/dist/store/database.js`);
  const database = await Database.open({ home: checkouts[1].home });

  const wanted = new RegExp(process.env.FOLKSCOPE_BENCH_FORMATS ?? "");
  const real = hasSharedData ? ["lastfm", "wikispeedia"] : [];
  const inputs = [...FORMATS, ...Object.keys(FURTHER_FORMATS), ...real];
  const rows = [];
  try {
    for (const input of inputs.filter((name) => wanted.test(name))) {
      const files = real.includes(input) ? dataPath(input) : await simulated(bench, input, "tenth");
      const [own, others] = await bestTimes(checkouts, files);
      rows.push({
        input,
        "import (s)": own.importing,
        "other's import (s)": others.importing,
        "reading (processor s)": own.reading,
        "other's reading (processor s)": others.reading,
        "import / other's": own.importing / others.importing,
      });
    }
  } finally {
    await database.close();
  }
  bench.report(`Each format beside the checkout ${other}`, rows);
}

async function bestTimes(checkouts, files) {
  const best = checkouts.map(() => ({ importing: Infinity, reading: Infinity }));
  for (let run = 0; run < RUNS; run++) {
    for (const [index, { folder, home }] of checkouts.entries()) {
      const command = (...args) =>
        node([join(folder, "bin/folkscope.js"), ...args], { FOLKSCOPE_HOME: home });
      const { seconds } = await timed(() =>
        command("import", "formats", files, "--site", "tags.example.org"),
      );
      await command("delete", "formats", "--yes");
      const reading = Number(await node([here("import/read-only.js"), folder, files]));
      best[index].importing = Math.min(best[index].importing, seconds);
      best[index].reading = Math.min(best[index].reading, reading);
    }
  }
  return best;
}
