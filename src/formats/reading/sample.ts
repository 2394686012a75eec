import type { ReadOptions } from "../read-options.ts";
import { delimitedTable } from "../tables/delimited-table.ts";
import { jsonTable } from "../tables/json-table.ts";
import { isParquet, parquetTable } from "../tables/parquet-table.ts";
import type { Table } from "../tables/table.ts";
import { isBlank, SIMULATED_MARK, splitLines } from "./lines.ts";
import { firstBytes, type SourceFile } from "./source-file.ts";
import { encodingOfByteOrderMark } from "./text.ts";

const SAMPLE_BYTES = 256 * 1024;
const SAMPLE_LINES = 500;

/** The start of a file, by which formats recognise it. Nothing in it is imported. */
export interface Sample {
  readonly file: SourceFile;
  readonly options: ReadOptions;
  /** Set if a byte order mark or the user names the encoding. */
  readonly statedEncoding?: string;
  readonly isSimulated: boolean;
  readonly text: string;
  /** Whole lines that are not blank. */
  readonly lines: readonly string[];
  /** The file seen as a table, if it can be. */
  readonly table?: Table;
}

export async function sampleOf(file: SourceFile, options: ReadOptions): Promise<Sample> {
  const head = await firstBytes(file, SAMPLE_BYTES);
  const statedEncoding = encodingOfByteOrderMark(head) ?? options.encoding;
  const text = new TextDecoder(statedEncoding).decode(head);
  const allLines = splitLines(text);
  if (head.length === SAMPLE_BYTES && allLines.length > 1) allLines.pop();
  allLines.splice(SAMPLE_LINES);
  const lines = allLines.filter((line) => !isBlank(line));
  const table = isParquet(head)
    ? await parquetTable(file)
    : (jsonTable(lines, options) ?? delimitedTable(allLines, options));
  const isSimulated = text.startsWith(SIMULATED_MARK);
  return { file, options, statedEncoding, isSimulated, text, lines, table };
}

/** Whether at least half of the lines fit, so that a few bad ones get a message of their own. */
export function mostly(lines: readonly string[], pattern: RegExp): boolean {
  return lines.length > 0 && 2 * lines.filter((line) => pattern.test(line)).length >= lines.length;
}
