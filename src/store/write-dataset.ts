import { changeDataset, type DatasetChange, type Expecting } from "./change-dataset.ts";
import type { Database } from "./database.ts";
import { DatasetWriter, type WriteCounts, type WriterOptions } from "./writing/dataset-writer.ts";

export interface WriteOptions extends WriterOptions {
  readonly expecting?: Expecting;
  readonly signal?: AbortSignal;
}

/** Below this many new rows, a data set is quick to query under any plan. */
const ROWS_WORTH_ANALYZING = 5000;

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
    const counts = await writer.finish();
    const grown = [
      ...(counts.newAssignments > ROWS_WORTH_ANALYZING
        ? ["tags", "resources", "posts", "assignments"]
        : []),
      ...(counts.newRequests > ROWS_WORTH_ANALYZING ? ["pages", "requests"] : []),
    ];
    // The first query must not be planned as if the data set were empty.
    if (grown.length > 0) {
      await change.client.query(
        `SET LOCAL default_statistics_target = 30; ANALYZE (SKIP_LOCKED) users, ${grown.join()}`,
      );
    }
    return counts;
  };
  return changeDataset(database, name, options.expecting ?? "any", write, options.signal);
}
