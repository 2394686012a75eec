import type { Sample } from "../reading/sample.ts";
import type { Table } from "../reading/table.ts";
import { filledCells } from "../tables/cell-kinds.ts";
import { hasIpAddress } from "./logs/log-entry.ts";

const METHOD = /\b(?:GET|POST|HEAD)\b/;
const REQUEST_LINE = /\b(?:GET|POST|HEAD) \S{1,2000} HTTP\/\d/;
/** One address or several, perhaps with a port, and nothing else. */
const ONLY_ADDRESSES = /^[\da-f.:,[\] ]+$/i;
const BROWSER = /^Mozilla\/\d/;

/** Whether most rows are requests to a server, in whatever layout. */
export function looksLikeLog({ lines, table }: Sample): boolean {
  // An item of a JSON array may be spread over many lines, and Parquet has no lines.
  const hasOwnRows = table?.layout === "JSON" || table?.layout === "Parquet";
  const rows = hasOwnRows ? table.firstRows.map(rowText) : lines.filter((one) => one[0] !== "#");
  const isRequest = (row: string): boolean =>
    REQUEST_LINE.test(row) || (METHOD.test(row) && hasIpAddress(row));
  return rows.length > 0 && 2 * rows.filter(isRequest).length >= rows.length;
}

function rowText(row: readonly unknown[]): string {
  return row.filter((cell) => typeof cell === "string").join(" ");
}

/** The columns that hold IP addresses, whatever their headers say. */
export function addressColumns(table: Table): number[] {
  return columnsWith(table, (cell) => ONLY_ADDRESSES.test(cell) && hasIpAddress(cell));
}

/** The columns that hold the user agents of browsers, whatever their headers say. */
export function agentColumns(table: Table): number[] {
  return columnsWith(table, (cell) => BROWSER.test(cell));
}

/** The columns that tell who a client is, and so must not be stored. */
export function clientColumns(table: Table): number[] {
  return [...addressColumns(table), ...agentColumns(table)];
}

function columnsWith({ columns, firstRows }: Table, fits: (cell: string) => boolean): number[] {
  return [...columns.keys()].filter((column) => {
    const cells = filledCells(firstRows, column).filter((cell) => cell !== "-");
    return cells.length > 0 && 2 * cells.filter(fits).length >= cells.length;
  });
}
