import { pipeline, Readable } from "node:stream";
import { createGzip } from "node:zlib";
import { refuse } from "../basics/refuse.ts";
import { mapRows, type OutputTable, type Row } from "../formats/writing/output-table.ts";
import { OUTPUT_FORMATS, type OutputFormatName } from "../formats/writing/registry.ts";
import type { Dataset } from "../store/datasets.ts";

export interface FileOptions {
  readonly format: OutputFormatName;
  readonly gzip: boolean;
  readonly pseudonymKey?: string | null;
  readonly wholeSeconds?: boolean;
}

export type Bytes = AsyncIterable<Uint8Array>;

/** `content` says what the rows are, such as "assignments". */
export function fileNameOf(
  { name, simulated }: Dataset,
  content: string,
  options: FileOptions,
): string {
  const stem = name.replace(/[^\w-]+/g, "_").replace(/^[_-]+|_+$/g, "");
  const words = [simulated && !stem.startsWith("simulated") && "simulated", stem, content];
  const extension = OUTPUT_FORMATS[options.format].extension + (options.gzip ? ".gz" : "");
  return words.filter(Boolean).join("-") + extension;
}

export function mediaTypeOf({ format, gzip }: FileOptions): string {
  return gzip ? "application/gzip" : OUTPUT_FORMATS[format].mediaType;
}

/** For every content but posts. */
export function requireTableFormat({ format }: FileOptions, content: string): void {
  if (format !== "TAGREC") return;
  const message = `TagRec's format holds only posts, not ${content}. Choose CSV, JSON_LINES or PARQUET.`;
  refuse(message);
}

export function bytesOf(table: OutputTable, { simulated }: Dataset, options: FileOptions): Bytes {
  const timed = options.wholeSeconds ? inWholeSeconds(table) : table;
  const bytes = OUTPUT_FORMATS[options.format].write(simulated ? labelledSimulated(timed) : timed);
  // A failure reaches whoever reads the last stream.
  return options.gzip ? pipeline(Readable.from(bytes), createGzip(), () => {}) : bytes;
}

/** A comment line would stop most programs from reading the file, so the label is a column. */
function labelledSimulated({ columns, batches }: OutputTable): OutputTable {
  return {
    columns: [...columns, ["simulated", "flag"]],
    batches: mapRows(batches, (row) => [...row, true]),
  };
}

function inWholeSeconds({ columns, batches }: OutputTable): OutputTable {
  const rounded = (row: Row): Row =>
    row.map((cell, column) =>
      columns[column][1] === "time" && cell !== null
        ? Math.floor((cell as number) / 1000) * 1000
        : cell,
    );
  return { columns, batches: mapRows(batches, rounded) };
}
