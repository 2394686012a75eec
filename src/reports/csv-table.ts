import Papa from "papaparse";
import { estimateOf, type Cell, type Table } from "./table.ts";

/** What a spreadsheet would run as a formula. The library's own pattern misses text of two lines. */
const FORMULA = /^[=+\-@\t\r]/;

/** CSV lines in which text that looks like a formula gets a leading apostrophe. */
export function spreadsheetCsv(
  rows: readonly (readonly (string | number | boolean | null)[])[],
): string {
  return `${Papa.unparse([...rows], { escapeFormulae: FORMULA, newline: "\n" })}\n`;
}

/** Every digit of every value. Intervals and significance get columns of their own. */
export function csvTable({ columns, rows }: Table): string {
  const fields = columns.flatMap(({ title }, index) => {
    const estimates = rows.map((row) => estimateOf(row[index]));
    const extras = [
      [`${title} low`, ...estimates.map((estimate) => estimate?.interval?.low ?? null)],
      [`${title} high`, ...estimates.map((estimate) => estimate?.interval?.high ?? null)],
      [`${title} significant`, ...estimates.map((estimate) => estimate?.isSignificant ?? null)],
    ];
    return [
      [title, ...rows.map((row) => plain(row[index]))],
      ...extras.filter((field) => field.slice(1).some((value) => value !== null)),
    ];
  });
  return spreadsheetCsv(
    Array.from({ length: rows.length + 1 }, (_, line) => fields.map((field) => field[line])),
  );
}

function plain(cell: Cell): string | number | null {
  return cell !== null && typeof cell === "object" ? cell.value : cell;
}
