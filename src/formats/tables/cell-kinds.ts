import type { Row } from "../reading/table.ts";

/** What a cell looks like, for guesses about a table whose headers say nothing. */
export type CellKind = "url" | "path" | "time" | "number" | "flag" | "text";

const KINDS: [CellKind, RegExp][] = [
  ["url", /^(?:[a-z]+:\/\/|www\.)\S/i],
  ["path", /^\/\S*$/],
  ["time", /^(?:\d{1,4}[-/.]\d\d?[-/.]\d{2,4}(?:$|[ T,])|-?[1-9]\d{8,9}(?:\d{3})?(?:\.\d+)?$)/],
  ["time", /^(?:\d\d?[ /-][a-z]{3,9}[ /-]|[a-z]{3,9} \d\d?, )\d{4}/i],
  ["number", /^-?\d+(?:[.,]\d+)?$/],
  ["flag", /^(?:true|false|yes|no)$/i],
];

export function kindOf(text: string): CellKind {
  return KINDS.find(([, pattern]) => pattern.test(text))?.[0] ?? "text";
}

/** A column's cells that are not blank, as text. A list is written as JSON. */
export function filledCells(rows: readonly Row[], column: number): string[] {
  return rows.flatMap((row) => {
    const cell = row[column] ?? "";
    if (Array.isArray(cell)) return JSON.stringify(cell.map(String));
    return typeof cell === "object" ? [] : String(cell as string).trim() || [];
  });
}

/** The kind of nine in ten of the cells, or nothing if there are none. */
export function kindOfCells(cells: readonly string[]): CellKind | undefined {
  const kinds = cells.map(kindOf);
  const isUsual = (kind: CellKind): boolean =>
    kinds.filter((other) => other === kind).length >= 0.9 * kinds.length;
  return kinds.length === 0 ? undefined : ([...new Set(kinds)].find(isUsual) ?? "text");
}

/** Whether a row of words stands above a column of URLs, times or numbers. */
export function isSurelyHeader(first: readonly string[], rows: readonly Row[]): boolean {
  const isTyped = (column: number): boolean =>
    (kindOfCells(filledCells(rows, column)) ?? "text") !== "text";
  return mayBeHeader(first, rows) && first.some((cell, at) => cell.trim() !== "" && isTyped(at));
}

/** Headers are words, and do not come back in their own columns. */
export function mayBeHeader(first: readonly string[], rows: readonly Row[]): boolean {
  // Files that were joined end to end repeat the whole header.
  const others = rows.filter((row) => first.some((cell, at) => row[at] !== cell));
  return first.every((cell, at) => {
    const text = cell.trim();
    const isWord = ["text", "flag"].includes(kindOf(text));
    return text === "" || (isWord && !others.some((row) => row[at] === cell));
  });
}
