import type { Row } from "../reading/table.ts";
import { filledCells, kindOfCells } from "./cell-kinds.ts";
import type { Columns } from "./columns.ts";

/** How R, SQL clients, database dumps and spreadsheets write a missing value, never in quotes. */
export const MISSING_MARKS: readonly string[] = ["NA", "NULL", "\\N", "#N/A"];

/**
 * The marks that mean "missing" in one file. `NA` may well be a tag, so it takes evidence: the file
 * quotes its text, header included, or has the mark among times or numbers.
 */
export function missingMarks(headerLine: string, roles: Columns, rows: readonly Row[]): string[] {
  if (/^\s*".*"\s*$/.test(headerLine)) return [...MISSING_MARKS];
  const names = [roles.user, roles.resource, roles.tag, roles.tags];
  const isTyped = (column: number): boolean => {
    if (column === roles.time) return true;
    const others = filledCells(rows, column).filter((cell) => !MISSING_MARKS.includes(cell));
    return !names.includes(column) && (kindOfCells(others) ?? "text") !== "text";
  };
  return MISSING_MARKS.filter((mark) => {
    const columns = new Set(
      rows.flatMap((row) => row.flatMap((cell, at) => (cell === mark ? at : []))),
    );
    return !/^[A-Z]+$/.test(mark) || [...columns].some(isTyped);
  });
}
