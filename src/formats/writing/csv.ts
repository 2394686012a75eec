import { MISSING_MARKS } from "../tables/missing-marks.ts";
import type { Cell, ColumnType, OutputTable } from "./output-table.ts";
import { isoTime, textRows } from "./text-rows.ts";

/**
 * Text that a spreadsheet would run as a formula, or that looks as if it already had its
 * apostrophe.
 */
const FORMULA = /^'*[=+\-@\t\r]/;

/** Semicolons and tabs need quotes too, since spreadsheets in some countries start a new cell there. */
const NEEDS_QUOTES = /[",;\t\r\n]/;

/** RFC 4180. Text that looks like a formula gets a leading apostrophe, which importing removes. */
export function csvText(text: string): string {
  const guarded = FORMULA.test(text) ? `'${text}` : text;
  // Quotes tell the text "NA" from a missing value.
  const needsQuotes = NEEDS_QUOTES.test(text) || (text.length <= 4 && MISSING_MARKS.includes(text));
  return needsQuotes ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

export async function* writeCsv({ columns, batches }: OutputTable): AsyncGenerator<Uint8Array> {
  yield Buffer.from(`${columns.map(([name]) => csvText(name)).join()}\n`);
  const encoders = columns.map(([, type], index) => {
    const end = index === columns.length - 1 ? "\n" : ",";
    return (cell: Cell): string => (cell === null ? end : csvCell(cell, type) + end);
  });
  yield* textRows(batches, encoders);
}

function csvCell(cell: NonNullable<Cell>, type: ColumnType): string {
  if (typeof cell === "string") return csvText(cell);
  // A tag can hold any separator, so a list is JSON.
  if (typeof cell === "object") return csvText(JSON.stringify(cell));
  return type === "time" ? isoTime(cell as number) : String(cell);
}
