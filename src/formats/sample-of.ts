import type { ReadOptions } from "./read-options.ts";
import { isBlank, splitLines } from "./reading/lines.ts";
import type { Sample } from "./reading/sample.ts";
import { firstBytes, type SourceFile } from "./reading/source-file.ts";
import { encodingOf } from "./reading/text.ts";
import { delimitedTable } from "./tables/delimited-table.ts";
import { jsonTable } from "./tables/json-table.ts";
import { isParquet, parquetTable } from "./tables/parquet-table.ts";
import { withPartitions } from "./tables/partitions.ts";

const SAMPLE_BYTES = 256 * 1024;
const SAMPLE_LINES = 500;

export async function sampleOf(file: SourceFile, options: ReadOptions): Promise<Sample> {
  const head = await firstBytes(file, SAMPLE_BYTES);
  const text = new TextDecoder(encodingOf(head, options)).decode(head);
  const allLines = splitLines(text);
  const isWhole = head.length < SAMPLE_BYTES;
  if (!isWhole && allLines.length > 1) allLines.pop();
  const lines = allLines.filter((line) => !isBlank(line)).slice(0, SAMPLE_LINES);
  const inFile = isParquet(head)
    ? await parquetTable(file, options)
    : (jsonTable(text, lines, options) ?? delimitedTable(allLines.slice(0, SAMPLE_LINES), options));
  const table = inFile && withPartitions(inFile, file.path);
  return { file, options, head, text, isWhole, lines, table };
}
