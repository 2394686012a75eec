import { writeCsv } from "./csv.ts";
import { writeJsonLines } from "./json-lines.ts";
import type { Writer } from "./output-table.ts";
import { writeParquet } from "./parquet.ts";
import { writeTagRec } from "./tagrec-lines.ts";

export interface OutputFormat {
  readonly extension: string;
  readonly mediaType: string;
  readonly write: Writer;
}

export const OUTPUT_FORMATS = {
  CSV: { extension: ".csv", mediaType: "text/csv; charset=utf-8", write: writeCsv },
  JSON_LINES: { extension: ".jsonl", mediaType: "application/jsonl", write: writeJsonLines },
  PARQUET: {
    extension: ".parquet",
    mediaType: "application/vnd.apache.parquet",
    write: writeParquet,
  },
  TAGREC: { extension: ".txt", mediaType: "text/plain; charset=utf-8", write: writeTagRec },
} satisfies Record<string, OutputFormat>;

export type OutputFormatName = keyof typeof OUTPUT_FORMATS;
