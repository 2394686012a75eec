import type { ReadOptions } from "../../src/formats/read-options.ts";
import type { DataRecord } from "../../src/formats/records.ts";
import { readFiles } from "../../src/importing/read-files.ts";
import type { ReadReport } from "../../src/importing/report.ts";

/** Reads files, folders or archives into memory, with no database. */
export async function readRecords(
  paths: string | readonly string[],
  options: ReadOptions = {},
): Promise<{ records: DataRecord[]; report: ReadReport }> {
  const batches: DataRecord[][] = [];
  const report = await readFiles([paths].flat(), options, {
    write: async (records) => void batches.push(records),
    endFile: async () => {},
  });
  return { records: batches.flat(), report };
}
