import { changeDataset, type DatasetChange, type Expecting } from "../change-dataset.ts";
import type { Database } from "../database.ts";
import { DatasetWriter, type WriteCounts, type WriterOptions } from "./dataset-writer.ts";

export interface WriteOptions extends WriterOptions {
  readonly expecting?: Expecting;
  readonly signal?: AbortSignal;
}

/** Adds the records that `produce` gives the writer to a data set: all of them, or none. */
export function writeDataset(
  database: Database,
  name: string,
  options: WriteOptions,
  produce: (writer: DatasetWriter) => Promise<void>,
): Promise<WriteCounts> {
  const write = async (change: DatasetChange): Promise<WriteCounts> => {
    const writer = new DatasetWriter(change, options);
    await produce(writer);
    return writer.finish();
  };
  return changeDataset(database, name, options.expecting ?? "any", write, options.signal);
}
