import type { Batch } from "../reading/rows.ts";
import { badFile, type SourceFile } from "../reading/source-file.ts";
import type { Row, Table } from "./table.ts";

const ROWS_IN_BATCH = 10_000;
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
  const metadata = await parquet.parquetMetadataAsync(file).catch(damaged);
  const rowCount = Number(metadata.num_rows);

  async function readRows(rowStart: number, rowEnd: number): Promise<Row[]> {
    let rows: Row[] = [];
    const onComplete = (all: Row[]): unknown => (rows = all);
    const options = { file, metadata, compressors, parsers, rowStart, rowEnd, onComplete };
    await parquet.parquetRead(options).catch(damaged);
    return rows;
  }

  return {
    layout: "Parquet",
    columns: parquet.parquetSchema(metadata).children.map(({ element }) => element.name),
    firstRows: await readRows(0, Math.min(FIRST_ROWS, rowCount)),
    async *rows(reading): AsyncGenerator<Batch<Row>> {
      reading.unit = "row";
      let done = 0;
      for (const group of metadata.row_groups) {
        const all = await readRows(done, done + Number(group.num_rows));
        for (let start = 0; start < all.length; start += ROWS_IN_BATCH) {
          const rows = all.slice(start, start + ROWS_IN_BATCH);
          yield { rows, lines: rows.map(() => ++done) };
          reading.surroundings.onProgress(done / rowCount);
        }
      }
    },
  };
}
