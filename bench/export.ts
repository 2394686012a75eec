import { createWriteStream, rmSync, statSync } from "node:fs";
import http from "node:http";
import { once } from "node:events";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { POST_PRESETS, scaledSimulation } from "../dist/simulation/post-presets.js";
import { simulatedDataset } from "./support/datasets.ts";
import { timed } from "./support/timing.ts";

/** Exports of simulated assignments to a file. */
export default async function exportBenchmark(bench) {
  const tenth = await simulatedDataset(
    bench,
    "large-tenth",
    scaledSimulation(POST_PRESETS.large, 0.1),
  );
  const large = await simulatedDataset(bench, "large");
  // An export would otherwise race the vacuum that follows an import.
  await bench.database.pool.query("VACUUM ANALYZE users, tags, resources, posts, assignments");

  /** Times a way to write a file, and then removes the file. */
  async function measure(way, dataset, name, write) {
    const path = join(bench.folder, name);
    const { seconds, result } = await timed(() => write(path));
    const megabytes = statSync(path).size / 1e6;
    rmSync(path);
    return { way, dataset, seconds, "file MB": megabytes, "peak MB": result?.peakMegabytes };
  }
  const command = (dataset, name) =>
    measure(`folkscope export, ${name}`, dataset, name, (path) =>
      bench.command(["export", "assignments", dataset, path]),
    );
  async function download(dataset) {
    const { result, peakMegabytes } = await bench.withServer(({ origin, query }) =>
      measure("download, CSV", dataset, "download.csv", async (path) => {
        const link = await query(
          `{ dataset(name: "${dataset}") { export { assignments { url } } } }`,
        );
        const [response] = await once(
          http.get(origin + link.dataset.export.assignments.url),
          "response",
        );
        await pipeline(response, createWriteStream(path));
      }),
    );
    return { ...result, "peak MB": peakMegabytes };
  }

  const rows = [];
  for (const dataset of [large, tenth])
    rows.push(await command(dataset, "all.csv"), await download(dataset));
  for (const name of ["all.csv.gz", "all.jsonl", "all.parquet", "all.txt"])
    rows.push(await command(large, name));
  // Peak memory also shows how lazily garbage is collected. Under this cap, a leak would be fatal.
  const capped = { NODE_OPTIONS: `${bench.env.NODE_OPTIONS} --max-old-space-size=64` };
  rows.push(
    await measure("folkscope export, heap capped at 64 MB", large, "all.csv", (path) =>
      bench.command(["export", "assignments", large, path], capped),
    ),
  );
  bench.report("Exporting assignments (simulated; 4.1 million, and a tenth of that)", rows);
}
