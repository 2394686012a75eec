import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Context } from "../api/context.ts";
import { importFiles } from "../importing/import-files.ts";
import { LOG_PRESETS } from "../simulation/log-presets.ts";
import { POST_PRESETS } from "../simulation/post-presets.ts";
import { queryData } from "./query-data.ts";
import { writeSimulation } from "./simulate.ts";
import { say } from "./terminal.ts";

/** Gives a new installation something to query: simulated files, imported as any others are. */
export async function loadDemoIfEmpty(context: Context): Promise<void> {
  const { datasets } = await queryData<{ datasets: unknown[] }>(context, "{ datasets { name } }");
  if (datasets.length > 0) return;
  say('There is no data yet, so a simulated data set is loaded as "demo".');
  const folder = await mkdtemp(join(tmpdir(), "folkscope-demo-"));
  try {
    const files = await writeSimulation(folder, POST_PRESETS.demo, LOG_PRESETS.demo);
    await importFiles(context.database, "demo", files, {}, context);
  } finally {
    await rm(folder, { recursive: true });
  }
}
