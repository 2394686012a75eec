import { isDeepStrictEqual } from "node:util";
import { FolkscopeError } from "../basics/errors.ts";
import type { ReadOptions } from "../formats/read-options.ts";
import type { DatasetChange } from "../store/change-dataset.ts";
import type { Database } from "../store/database.ts";
import { checkDatasetName, findDataset, type Dataset } from "../store/datasets.ts";
import { writeDataset } from "../store/writing/write-dataset.ts";
import type { WriteCounts } from "../store/writing/dataset-writer.ts";
import { DEFAULT_ROUTES, type Routes } from "../trails/routes.ts";
import type { Input } from "./find-files.ts";
import { readFiles, type Caller, type Destination } from "./read-files.ts";
import type { ReadReport } from "./report.ts";

export interface ImportOptions extends ReadOptions {
  readonly dryRun?: boolean;
  readonly simulated?: boolean;
}

export interface ImportReport extends ReadReport {
  /** Absent in a dry run. */
  readonly stored?: WriteCounts;
}

const NOWHERE: Destination = { write: async () => {}, endFile: async () => {} };

/** Adds files to a data set in one transaction: all of them, or none. */
export async function importFiles(
  database: Database,
  name: string,
  inputs: readonly Input[],
  options: ImportOptions,
  caller: Caller,
): Promise<ImportReport> {
  async function read(dataset: Dataset | undefined, destination: Destination): Promise<ReadReport> {
    const settled = {
      site: options.site ?? dataset?.site ?? undefined,
      routes: routesOf(dataset, options),
    };
    const report = await readFiles(inputs, { ...options, ...settled }, destination, caller);
    return { ...report, simulated: report.simulated || (options.simulated ?? false) };
  }

  checkDatasetName(name);
  if (options.dryRun) return read(await findDataset(database.pool, name), NOWHERE);
  let report!: ReadReport;
  const stored = await writeDataset(database, name, { signal: caller.signal }, async (writer) => {
    report = await read(writer.change.dataset, writer);
    remember(writer.change, report, options.routes);
    caller.progress("Storing names", 1);
  });
  return { ...report, stored };
}

/** Paths are not stored, only the pages they led to, so stored requests cannot be routed anew. */
function routesOf(dataset: Dataset | undefined, { routes }: ImportOptions): Routes {
  const stored = (dataset?.routes as Routes | null | undefined) ?? DEFAULT_ROUTES;
  if (
    routes &&
    dataset?.nextRequestId &&
    !isDeepStrictEqual(routes.toSorted(), stored.toSorted())
  ) {
    const message = `The requests of "${dataset.name}" were read with the routes ${stored.join(" ")}.`;
    throw new FolkscopeError("CONFLICT", `${message} To use others, import into a new data set.`);
  }
  return routes ?? stored;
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
