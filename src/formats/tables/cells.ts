import type { Reading } from "../reading/reading.ts";
import { MalformedRow, quoted } from "../reading/rows.ts";
import type { Row, Table } from "../reading/table.ts";
import type { Fate } from "../reading/tally.ts";

/** A cell as text, which is empty if the cell or the whole column is missing. */
export function textAt(row: Row, column: number | undefined): string {
  const cell = column === undefined ? "" : row[column];
  return typeof cell === "string" ? cell : cellText(cell);
}

export function cellText(cell: unknown): string {
  if (cell === undefined || cell === null) return "";
  if (typeof cell === "string") return cell;
  if (typeof cell === "number" && Math.abs(cell) > Number.MAX_SAFE_INTEGER) {
    throw new MalformedRow(`the number ${cell} is too large to be exact. Put it in quotes.`);
  }
  if (typeof cell === "number" || typeof cell === "bigint" || typeof cell === "boolean") {
    return String(cell);
  }
  throw new MalformedRow(
    `the row has ${Array.isArray(cell) ? "a list" : "an object"} where one value was expected.`,
  );
}

const YES = /^(?:1|1\.0|t|true|y|yes)$/i;
const NO = /^(?:0|0\.0|f|false|n|no)$/i;

/** A cell that says yes or no, or nothing if it is empty. */
export function flagAt(row: Row, column: number | undefined): boolean | undefined {
  const text = column === undefined ? "" : textAt(row, column).trim();
  if (text === "") return undefined;
  if (YES.test(text) || NO.test(text)) return YES.test(text);
  throw new MalformedRow(`${quoted(text)} is neither true nor false. Write 1 or 0.`);
}

/** The column, unless its first rows show that it holds something other than yes and no. */
export function flagColumn({ firstRows }: Table, column: number | undefined): number | undefined {
  const cells = column === undefined ? [] : firstRows.map((row) => row[column]);
  const texts = cells.flatMap((cell) => (typeof cell === "string" && cell.trim()) || []);
  return texts.length === 0 || texts.some((text) => YES.test(text) || NO.test(text))
    ? column
    : undefined;
}

/** Reads every row of a table. Files that were joined end to end repeat their header. */
export function eachRow(
  reading: Reading,
  table: Table,
  interpret: (row: Row) => Fate,
): Promise<void> {
  const { columns } = table;
  const simulated = flagColumn(
    table,
    columns.includes("simulated") ? columns.indexOf("simulated") : undefined,
  );
  if (simulated !== undefined) reading.usedColumns?.add(simulated);
  const isHeader = (row: Row): boolean =>
    row[0] === columns[0] && columns.length > 1 && columns.every((name, at) => row[at] === name);
  return reading.each(
    table.rows(reading),
    (row) => {
      if (isHeader(row)) return "repeated header";
      // A spreadsheet's empty rows become rows of nulls in JSON and Parquet.
      if (row[0] == null && row.every((cell) => cell == null)) return "empty";
      if (flagAt(row, simulated)) reading.isSimulated = true;
      return interpret(row);
    },
    (row) =>
      row
        // A column that is not read may hold what is private, such as a note.
        .filter((_, at) => reading.usedColumns?.has(at) ?? true)
        .map((cell) => (typeof cell === "object" ? "…" : String((cell ?? "") as string)))
        .join(", "),
  );
}
