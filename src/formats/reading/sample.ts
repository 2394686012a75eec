import type { ReadOptions } from "../read-options.ts";
import { findColumns } from "../tables/columns.ts";
import { delimitedTable } from "../tables/delimited-table.ts";
import { jsonTable } from "../tables/json-table.ts";
import { isParquet, parquetTable } from "../tables/parquet-table.ts";
import type { Table } from "../tables/table.ts";
import { isBlank, splitLines } from "./lines.ts";
import { firstBytes, type SourceFile } from "./source-file.ts";
import { encodingOf } from "./text.ts";

const SAMPLE_BYTES = 256 * 1024;
const SAMPLE_LINES = 500;

/** The start of a file, by which formats recognise it. Nothing in it is imported. */
export interface Sample {
  readonly file: SourceFile;
  readonly options: ReadOptions;
  readonly head: Buffer;
  readonly text: string;
  /** Whether the file ends within the sample. */
  readonly isWhole: boolean;
  /** Whole lines that are not blank. */
  readonly lines: readonly string[];
  /** The file seen as a table, if it can be. */
  readonly table?: Table;
}

export async function sampleOf(file: SourceFile, options: ReadOptions): Promise<Sample> {
  const head = await firstBytes(file, SAMPLE_BYTES);
  const text = new TextDecoder(encodingOf(head, options)).decode(head);
  const allLines = splitLines(text);
  const isWhole = head.length < SAMPLE_BYTES;
  if (!isWhole && allLines.length > 1) allLines.pop();
  const lines = allLines.filter((line) => !isBlank(line)).slice(0, SAMPLE_LINES);
  const table = isParquet(head)
    ? await parquetTable(file)
    : (jsonTable(text, lines, options) ?? delimitedTable(allLines.slice(0, SAMPLE_LINES), options));

  return { file, options, head, text, isWhole, lines, table };
}

/** Whether at least half of the lines fit, so that a few bad ones get a message of their own. */
export function mostly(lines: readonly string[], pattern: RegExp): boolean {
  return lines.length > 0 && 2 * lines.filter((line) => pattern.test(line)).length >= lines.length;
}

/** The same for a dump with no header. With one, or with columns given, it is an ordinary table. */
export function isDumpOf({ lines, table, options }: Sample, row: RegExp): boolean {
  const hasHeader =
    !row.test(lines[0]) && Object.keys(findColumns(table?.columns ?? [], {})).length > 1;
  return !options.columns && !hasHeader && mostly(lines, row);
}
