// Imports in each format. By default every format runs at 0.4 million assignments and some also at
// 4 million; FOLKSCOPE_BENCH_FULL=1 runs all at 4 million. FOLKSCOPE_BENCH_PEER names another built
// checkout to run beside this one.
import { openAsBlob, readdirSync } from "node:fs";
import { join } from "node:path";
import { AS_OWNER } from "../test/support/processes.ts";
import { dataPath, hasSharedData } from "../test/support/shared-data.ts";
import { FORMATS, simulated } from "./import/simulated-files.ts";
import { REAL_DATASETS } from "./support/datasets.ts";
import { withReleases } from "./support/releases.ts";
import { timed } from "./support/timing.ts";

const LARGE_FORMATS = process.env.FOLKSCOPE_BENCH_FULL
  ? FORMATS
  : ["CSV", "HetRec", "BibSonomy", "Access log"];

export default (bench) => withReleases(bench, ([ours, peer]) => measureAll(bench, ours, peer));

async function measureAll(bench, ours, peer) {
  const options = ["--site", "tags.example.org", "--json"];

  async function importWith({ env }, folder) {
    await bench.database.pool.query("CHECKPOINT");
    const result = await bench.command(["import", "d", folder, ...options], env);
    await bench.command(["delete", "d", "--yes"], env);
    return result;
  }

  async function measure(input, folder) {
    const { seconds, peakMegabytes, stdout } = await importWith(ours, folder);
    const { assignments, requests } = JSON.parse(stdout).stored;
    const peerSeconds = peer && (await importWith(peer, folder)).seconds;
    return {
      input,
      "assignments or requests": assignments + requests,
      "import (s)": seconds,
      ...(peer && { "peer (s)": peerSeconds, "peer / this": peerSeconds / seconds }),
      "peak memory (MB)": peakMegabytes,
    };
  }

  async function withUpload(input, folder) {
    const row = await measure(input, folder);
    const { result, peakMegabytes } = await bench.withServer(
      ({ origin }) => upload(origin, folder),
      ours.env,
    );
    await bench.command(["delete", "d", "--yes"], ours.env);
    return { ...row, "upload (s)": result.seconds, "server's peak (MB)": peakMegabytes };
  }

  const rows = [];
  for (const name of hasSharedData ? [...REAL_DATASETS, "wikispeedia"] : [])
    rows.push(await withUpload(name, dataPath(name)));
  rows.push(
    await withUpload("simulated, paper size (TagRec)", await simulated(bench, "TagRec", "paper")),
  );
  bench.report("Import by command, which includes starting Node, and by upload", rows);

  const small = new Map();
  for (const format of FORMATS)
    small.set(format, await measure(format, await simulated(bench, format, "tenth")));
  bench.report("Import of 0.4 million simulated assignments in each format", [...small.values()]);

  const large = [];
  for (const format of LARGE_FORMATS) {
    const row = await measure(format, await simulated(bench, format, "large"));
    large.push({
      ...row,
      "time / time for a tenth": row["import (s)"] / small.get(format)["import (s)"],
    });
  }
  bench.report("Import of 4 million simulated assignments", large);
}

async function upload(origin, folder) {
  const body = new FormData();
  for (const name of readdirSync(folder))
    body.append("file", await openAsBlob(join(folder, name)), name);
  return timed(async () => {
    const response = await fetch(`${origin}/import/d`, { method: "POST", headers: AS_OWNER, body });
    const text = await response.text();
    if (!response.ok) throw new Error(text);
  });
}
