import type { ReadOptions } from "../formats/read-options.ts";
import { changeDataset, type DatasetChange } from "../store/change-dataset.ts";
import type { Database } from "../store/database.ts";
import { checkDatasetName, findDataset } from "../store/datasets.ts";
import type { WriteCounts } from "../store/writing/dataset-writer.ts";
import type { FileDescription } from "./describe-files.ts";
import type { Input } from "./find-files.ts";
import type { ReadReport } from "./report.ts";
import { runOnThread, type Caller } from "./thread/run-on-thread.ts";

export interface ImportOptions extends ReadOptions {
  /** Paths that are no pages. The readers get them as part of the routes. */
  readonly exclude?: readonly string[];
  readonly dryRun?: boolean;
  /** Refuses to add to a data set that exists. */
  readonly onlyNew?: boolean;
  readonly simulated?: boolean;
}

export interface ImportReport extends ReadReport {
  /** Absent in a dry run. */
  readonly stored?: WriteCounts;
}

/** Adds files to a data set in one transaction: all of them, or none. */
export async function importFiles(
  database: Database,
  name: string,
  inputs: readonly Input[],
  options: ImportOptions,
  caller: Caller,
): Promise<ImportReport> {
  checkDatasetName(name);
  if (options.dryRun) {
    const dataset = await findDataset(database.pool, name);
    return runOnThread(undefined, { inputs, options, dataset }, caller);
  }
  const write = ({ client, dataset }: DatasetChange): Promise<ImportReport> =>
    runOnThread(client, { inputs, options, dataset }, caller);
  return changeDataset(database, name, options.onlyNew ? "new" : "any", write, caller.signal);
}

/** Unpacking and parsing belong on the import's thread, even for the start of a file. */
export function describeOnThread(
  inputs: readonly Input[],
  options: Pick<ReadOptions, "encoding">,
  caller: Caller,
): Promise<FileDescription[]> {
  const task = { inputs, options, dataset: undefined, onlyDescribes: true };
  return runOnThread<FileDescription[]>(undefined, task, caller);
}
