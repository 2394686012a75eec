// One worker against two. Each has one thread, so that each has a core, as on machines of their own.
import { once } from "node:events";
import { spawnFolkscope } from "../test/support/processes.ts";
import { simulatedSite } from "./support/datasets.ts";

export default async function benchWorkers(bench) {
  const site = await simulatedSite(bench);
  const work = {
    "ranges of test posts": `evaluate ${site} FOLKRANK`,
    "groups of trained recommenders": `evaluate ${site} THREE_LT_MPR --seeds 2`,
    "stability and mixtures": `trails ${site} --stability --mixture`,
  };
  const rows = [];
  for (const [name, line] of Object.entries(work)) {
    const args = line.split(" ");
    const direct = await bench.command(args, { FOLKSCOPE_THREADS: "1" });
    const [one, two] = [await onWorkers(bench, 1, args), await onWorkers(bench, 2, args)];
    if (one.stdout !== direct.stdout || two.stdout !== direct.stdout)
      throw new Error(`The ${name} has other results on workers.`);
    rows.push({
      work: name,
      "no queue, s": direct.seconds,
      "one worker, s": one.seconds,
      "two workers, s": two.seconds,
      "one / two": one.seconds / two.seconds,
    });
  }
  bench.report("Workers", rows);
}

/** New workers, which have nothing in memory yet. */
async function onWorkers(bench, count, args) {
  const env = { ...bench.env, FOLKSCOPE_THREADS: "1" };
  const workers = Array.from({ length: count }, () => spawnFolkscope(["worker"], env));
  const closed = workers.map((worker) => once(worker, "close"));
  try {
    await Promise.all(workers.map((worker) => once(worker.stderr, "data")));
    return await bench.command([...args, "--queue"]);
  } finally {
    for (const worker of workers) worker.kill();
    await Promise.all(closed);
  }
}
