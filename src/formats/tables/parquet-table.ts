import { setImmediate } from "node:timers/promises";
import type { DecodedArray } from "hyparquet";
import { FolkscopeError } from "../../basics/errors.ts";
import { MAX_COLUMNS } from "../limits.ts";
import { ROWS_IN_BATCH, type Batch } from "../reading/rows.ts";
import { badFile, tooLarge, type SourceFile } from "../reading/source-file.ts";
import type { Row, Table } from "../reading/table.ts";

const FIRST_ROWS = 500;

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Times become the text that any other table would hold. */
const parsers = {
  timestampFromMilliseconds: (count: bigint) => new Date(Number(count)).toISOString(),
  timestampFromMicroseconds: (count: bigint) => new Date(Number(count / 1000n)).toISOString(),
  timestampFromNanoseconds: (count: bigint) => new Date(Number(count / 1_000_000n)).toISOString(),
  dateFromDays: (days: number) => new Date(days * 86_400_000).toISOString().slice(0, 10),
  stringFromBytes: (bytes: Uint8Array) => utf8.decode(bytes),
};

export function isParquet(head: Buffer): boolean {
  return head.toString("latin1", 0, 4) === "PAR1";
}

/** A row group stays in columns, which take a fraction of the memory that its rows would. */
interface Group {
  readonly rowCount: number;
  readonly columns: readonly DecodedArray[];
}

/** Read one row group at a time. */
export async function parquetTable(source: SourceFile): Promise<Table> {
  const damaged = (error: Error): never => {
    if (error instanceof FolkscopeError) throw error;
    throw badFile(source, `this Parquet file is cut off or damaged: ${error.message}.`);
  };
  const { columns, rowCount, groupReaders } = await open(source, await source.onDisk()).catch(
    damaged,
  );
  // Surveys of the columns come back to it several times.
  const firstGroup = await groupReaders.at(0)?.().catch(damaged);
  return {
    layout: "Parquet",
    columns,
    firstRows: firstGroup ? rowsOf(firstGroup, 0, FIRST_ROWS) : [],
    async *rows(reading): AsyncGenerator<Batch<Row>> {
      reading.unit = "row";
      let done = 0;
      for (const [index, read] of groupReaders.entries()) {
        const group = index === 0 && firstGroup ? firstGroup : await read().catch(damaged);
        for (let start = 0; start < group.rowCount; start += ROWS_IN_BATCH) {
          const rows = rowsOf(group, start, ROWS_IN_BATCH);
          yield { rows, lines: rows.map(() => ++done) };
          reading.text().onProgress?.(done / rowCount);
          // Nothing else here waits, and a server has other requests to answer.
          await setImmediate();
        }
      }
      if (done !== rowCount) damaged(new Error(`it has ${done} of its ${rowCount} rows`));
    },
  };
}

async function open(
  source: SourceFile,
  location: string,
): Promise<{ columns: string[]; rowCount: number; groupReaders: (() => Promise<Group>)[] }> {
  // Loaded on demand, to keep every other command's start quick.
  const parquet = await import("hyparquet");
  const { CODECS: compressors } = await import("./parquet-codecs.ts");
  const { checkFooter, checkGroup, checkPages } = await import("./parquet-sizes.ts");
  const file = await parquet.asyncBufferFromFile(location);
  await checkFooter(source, file);
  const whole = await parquet.parquetMetadataAsync(file);
  const columns = parquet.parquetSchema(whole).children.map(({ element }) => element.name ?? "");
  if (columns.length > MAX_COLUMNS)
    throw tooLarge(source, `a table may have ${MAX_COLUMNS} columns.`);
  for (const group of whole.row_groups) checkGroup(source, group);

  const groupReaders = whole.row_groups.map((group) => async (): Promise<Group> => {
    await checkPages(source, file, group);
    const metadata = { ...whole, row_groups: [group], num_rows: group.num_rows };
    const scan = await parquet.parquetScan({ file, metadata, compressors, parsers });
    const rowCount = Number(group.num_rows);
    const cells: DecodedArray[] = [];
    for (const column of columns) {
      cells.push(await scan.readColumn({ column, rowStart: 0, rowEnd: rowCount }));
    }
    if (cells.some(({ length }) => length !== rowCount)) throw new Error("a column lacks rows");
    return { rowCount, columns: cells };
  });
  return { columns, rowCount: Number(whole.num_rows), groupReaders };
}

function rowsOf({ rowCount, columns }: Group, start: number, count: number): Row[] {
  const length = Math.min(count, rowCount - start);
  return Array.from({ length }, (_, row) => columns.map((cells): unknown => cells[start + row]));
}
