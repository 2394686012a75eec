import { MalformedRow } from "../reading/rows.ts";
import type { Row, Table } from "../reading/table.ts";
import { filledCells } from "./cell-kinds.ts";

const WITH_POINT = /^\s*(\d+)\.0\s*$/;

/** `12.0` as `12`. Any other text stays as it is. */
export function withoutPoint(id: string): string {
  return id.replace(WITH_POINT, "$1");
}

/**
 * Once a column of ids has a gap, data frames write every id in it as `12.0`. Such ids would match
 * no other file's, so the point is removed from each of these columns that has it in all first rows.
 */
export function withWholeIds(table: Table, columns: readonly (number | undefined)[]): Table {
  const mended = columns.filter((column) => {
    const cells = column === undefined ? [] : filledCells(table.firstRows, column);
    return cells.length > 0 && cells.every((cell) => WITH_POINT.test(cell));
  });
  if (mended.length === 0) return table;
  const mend = (row: Row): Row =>
    row.map((cell, at) =>
      typeof cell === "string" && mended.includes(at) ? withoutPoint(cell) : cell,
    );
  return {
    ...table,
    async *rows(reader) {
      for await (const { rows, lines } of table.rows(reader)) {
        yield { lines, rows: rows.map((row) => (row instanceof MalformedRow ? row : mend(row))) };
      }
    },
  };
}
