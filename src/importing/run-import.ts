import { isDeepStrictEqual } from "node:util";
import type pg from "pg";
import { FolkscopeError } from "../basics/errors.ts";
import type { Progress } from "../basics/progress.ts";
import { DatasetChange } from "../store/change-dataset.ts";
import type { Dataset } from "../store/datasets.ts";
import { DatasetWriter } from "../store/writing/dataset-writer.ts";
import {
  checkExclusions,
  DEFAULT_ROUTES,
  EXCLUSION,
  isExclusion,
  type Routes,
} from "../trails/routes.ts";
import { checkOptions } from "./check-options.ts";
import type { ImportOptions, ImportReport } from "./import-files.ts";
import { readFiles, type Destination } from "./read-files.ts";
import type { ReadReport } from "./report.ts";
import type { ImportTask } from "./thread/messages.ts";

const NOWHERE: Destination = { write: async () => {}, endFile: async () => {} };

/** Reads files into a data set whose lock the client holds, and raises its version. */
export async function runImport(
  client: pg.PoolClient,
  { inputs, options, dataset, scratchFolder }: ImportTask,
  progress: Progress,
): Promise<ImportReport> {
  const routes = routesOf(dataset, options);
  async function read(destination: Destination): Promise<ReadReport> {
    const settled = {
      site: options.site ?? dataset?.site ?? undefined,
      routes,
    };
    const caller = { progress, scratchFolder };
    const report = await readFiles(inputs, { ...options, ...settled }, destination, caller);
    return { ...report, simulated: report.simulated || (options.simulated ?? false) };
  }

  if (options.dryRun || !dataset) return read(NOWHERE);
  const change = new DatasetChange(client, dataset);
  const writer = new DatasetWriter(change);
  const report = await read(writer);
  remember(change, report, (options.routes ?? options.exclude) && routes);
  progress("Storing names and building indexes", 1);
  const stored = await writer.finish();
  if (change.hasChanged) await change.raiseVersion();
  return { ...report, stored };
}

/** Paths are not stored, only the pages they led to, so stored requests cannot be routed anew. */
function routesOf(dataset: Dataset | undefined, { routes, exclude }: ImportOptions): Routes {
  const stored = (dataset?.routes as Routes | null | undefined) ?? DEFAULT_ROUTES;
  if (!routes && !exclude) return stored;
  checkOptions({ routes });
  checkExclusions(exclude ?? []);
  const storedRoutes = stored.filter((pattern) => !isExclusion(pattern));
  if (
    routes &&
    dataset?.nextRequestId &&
    !isDeepStrictEqual(routes.toSorted(), storedRoutes.toSorted())
  ) {
    const message = `The requests of "${dataset.name}" were read with the routes ${storedRoutes.join(" ")}.`;
    throw new FolkscopeError("CONFLICT", `${message} To use others, import into a new data set.`);
  }
  const exclusions = exclude?.map((path) => EXCLUSION + path) ?? stored.filter(isExclusion);
  const all = [...(routes ?? storedRoutes), ...exclusions];
  if (dataset?.nextRequestId && !isDeepStrictEqual(all.toSorted(), stored.toSorted())) {
    const message = `The requests of "${dataset.name}" were read with other paths excluded.`;
    throw new FolkscopeError("CONFLICT", `${message} To change those, import into a new data set.`);
  }
  return all;
}

function remember(change: DatasetChange, report: ReadReport, routes: Routes | undefined): void {
  const { dataset } = change;
  const learned = {
    site: report.site ?? dataset.site,
    routes: routes ?? dataset.routes,
    simulated: dataset.simulated || report.simulated,
  };
  if (isDeepStrictEqual({ ...dataset, ...learned }, { ...dataset })) return;
  Object.assign(dataset, learned);
  change.noteChange();
}
