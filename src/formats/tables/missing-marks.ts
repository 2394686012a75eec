import type { Row } from "../reading/table.ts";
import { filledCells, kindOfCells } from "./cell-kinds.ts";
import type { Columns } from "./columns.ts";

/** How R, pandas, SQL clients, database dumps and spreadsheets write a missing value, never in quotes. */
export const MISSING_MARKS: readonly string[] = ["NA", "NULL", "\\N", "#N/A", "NaN", "<NA>"];

/**
 * The marks that mean "missing" in one file. `NA` may well be a tag, so it takes evidence: the file
 * quotes its text, header included, or has the mark among times or numbers. `rowsWithout` gives the
 * first rows with some marks removed.
 */
export function missingMarks(
  [headerLine, ...lines]: readonly string[],
  { user, resource, tag, tags, time }: Columns,
  rowsWithout: (marks: readonly string[]) => readonly Row[],
): string[] {
  const isAmongValues = (mark: string, removed: readonly string[]): boolean => {
    if (!lines.some((line) => line.includes(mark))) return false;
    const rows = rowsWithout(removed);
    const places = rows.flatMap((row) =>
      row.flatMap((cell, at) => ((cell as string).trim() === mark ? at : [])),
    );
    return [...new Set(places)].some((column) => {
      const others = filledCells(rows, column).filter((cell) => !MISSING_MARKS.includes(cell));
      const isName = [user, resource, tag, tags].includes(column);
      return column === time || (!isName && (kindOfCells(others) ?? "text") !== "text");
    });
  };
  const quotesText = /^\s*".*"\s*$/.test(headerLine);
  return MISSING_MARKS.flatMap((mark) => {
    // A file that was saved again with quotes around every cell has them around its marks too.
    if (quotesText && isAmongValues(mark, MISSING_MARKS)) return [mark, `"${mark}"`];
    return quotesText || !/^[a-z]+$/i.test(mark) || isAmongValues(mark, []) ? mark : [];
  });
}
