import type { DataRecord } from "../../formats/records.ts";
import type { DatasetChange } from "../change-dataset.ts";
import { DatasetWriter } from "../writing/dataset-writer.ts";

/** Adds a few records as an import would, except that a request is stored even if an equal one exists. */
export async function writeRecords(
  change: DatasetChange,
  records: readonly DataRecord[],
): Promise<void> {
  const writer = new DatasetWriter(change, { requestsMayRepeat: false, limitsTags: false });
  await writer.write(records);
  await writer.finish();
}
