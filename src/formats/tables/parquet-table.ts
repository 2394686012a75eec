import { setImmediate } from "node:timers/promises";
import type { ReadOptions } from "../read-options.ts";
import { ROWS_IN_BATCH, type Batch } from "../reading/rows.ts";
import type { SourceFile } from "../reading/source-file.ts";
import type { Row, Table } from "../reading/table.ts";
import { findColumns } from "./columns.ts";
import type { RowGroupCells } from "./parquet-file.ts";

const FIRST_ROWS = 500;
const PART_OF_TIME = /date|time|clock|year|month|day|^simulated$/i;

export function isParquet(head: Buffer): boolean {
  return head.toString("latin1", 0, 4) === "PAR1";
}

/** Read one row group at a time, and of it only the columns that are used. */
export async function parquetTable(source: SourceFile, options: ReadOptions): Promise<Table> {
  // Loaded on demand, to keep every other command's start quick.
  const { ParquetFile } = await import("./parquet-file.ts");
  const file = await ParquetFile.open(source);
  const { columns } = file;
  const preview = await file.preview(previewedColumns(columns, options));
  return {
    layout: "Parquet",
    columns,
    firstRows: rowsOf(preview, 0, FIRST_ROWS),
    async *rows(reader): AsyncGenerator<Batch<Row>> {
      reader.unit = "row";
      const { onProgress } = reader.text();
      const used = [...columns.keys()].filter((at) => reader.usedColumns?.has(at) ?? true);
      let done = 0;
      for await (const group of file.groups(used)) {
        for (let start = 0; start < group.rowCount; start += ROWS_IN_BATCH) {
          const rows = rowsOf(group, start, ROWS_IN_BATCH);
          yield { rows, lines: rows.map(() => ++done) };
          onProgress?.(done / file.rowCount);
          // Nothing else here waits, and a server has other requests to answer.
          await setImmediate();
        }
      }
    },
  };
}

/** Where the headers say what the table holds, no guess needs the cells of the other columns. */
function previewedColumns(headers: readonly string[], options: ReadOptions): number[] {
  const roles = findColumns(headers, options);
  const { user, resource, url, tag, tags, target } = roles;
  const isOfPosts = [user, resource ?? url, tag ?? tags].every((at) => at !== undefined);
  const isClear = isOfPosts || target !== undefined;
  return [...headers.keys()].filter(
    (at) => !isClear || Object.values(roles).includes(at) || PART_OF_TIME.test(headers[at]),
  );
}

function rowsOf({ rowCount, columns }: RowGroupCells, start: number, count: number): Row[] {
  const length = Math.min(count, rowCount - start);
  return Array.from({ length }, (_, row) => columns.map((cells): unknown => cells?.[start + row]));
}
