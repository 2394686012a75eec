import { MAX_ROW_GROUP_CELLS } from "../limits.ts";
import { ROWS_IN_BATCH, type Batch } from "../reading/rows.ts";
import { badFile, tooLarge, type SourceFile } from "../reading/source-file.ts";
import type { Row, Table } from "./table.ts";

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

/** Read one row group at a time. */
export async function parquetTable(source: SourceFile): Promise<Table> {
  // Loaded on demand, to keep every other command's start quick.
  const parquet = await import("hyparquet");
  const { compressors } = await import("hyparquet-compressors");
  const damaged = (error: Error): never => {
    throw badFile(source, `this Parquet file is cut off or damaged: ${error.message}.`);
  };
  const file = await parquet.asyncBufferFromFile(await source.onDisk());
  const { metadata, columns, groups } = await parquet
    .parquetMetadataAsync(file)
    .then((metadata) => {
      const columns = parquet
        .parquetSchema(metadata)
        .children.map(({ element }) => element.name ?? "");
      return { metadata, columns, groups: metadata.row_groups };
    })
    .catch(damaged);
  const rowCount = Number(metadata.num_rows);
  if (groups.some((group) => Number(group.num_rows) * columns.length > MAX_ROW_GROUP_CELLS)) {
    const limit = MAX_ROW_GROUP_CELLS.toLocaleString("en");
    throw tooLarge(source, `a row group may have ${limit} cells. Write it with smaller groups.`);
  }

  async function readGroup(index: number, rowStart: number): Promise<Row[]> {
    const rowEnd = rowStart + Number(groups[index]?.num_rows ?? 0);
    let rows: Row[] = [];
    const onComplete = (all: Row[]): unknown => (rows = all);
    const options = { file, metadata, compressors, parsers, rowStart, rowEnd, onComplete };
    await parquet.parquetRead(options).catch(damaged);
    return rows;
  }

  // Surveys of the columns come back to it several times.
  const firstGroup = await readGroup(0, 0);
  return {
    layout: "Parquet",
    columns,
    firstRows: firstGroup.slice(0, FIRST_ROWS),
    async *rows(reading): AsyncGenerator<Batch<Row>> {
      reading.unit = "row";
      let done = 0;
      for (let index = 0; index < groups.length; index++) {
        const group = index === 0 ? firstGroup : await readGroup(index, done);
        for (let start = 0; start < group.length; start += ROWS_IN_BATCH) {
          const rows = group.slice(start, start + ROWS_IN_BATCH);
          yield { rows, lines: rows.map(() => ++done) };
          reading.surroundings.onProgress(done / rowCount);
        }
      }
      if (done !== rowCount) damaged(new Error(`it has ${done} of its ${rowCount} rows`));
    },
  };
}
