import { MAX_COLUMNS } from "../limits.ts";
import type { ReadOptions } from "../read-options.ts";
import { MalformedRow } from "../reading/rows.ts";
import type { Table } from "../reading/table.ts";
import { findColumns } from "./columns.ts";
import { CellSplitter, delimitedRows, isEmptyCell } from "./delimited-rows.ts";

const LAYOUTS = new Map([
  [",", "comma-separated"],
  ["\t", "tab-separated"],
  [";", "semicolon-separated"],
  ["|", "separated by |"],
]);

/** How far down the header may stand, below titles and empty rows. */
const HEADER_LINES = 30;

interface Candidate {
  readonly delimiter: string;
  readonly index: number;
  readonly cells: string[];
  readonly knownHeaders: number;
}

/** The header is the line, cut at any delimiter, in which the most cells name a known role. */
export function delimitedTable(lines: readonly string[], options: ReadOptions): Table | undefined {
  const candidates = [...LAYOUTS.keys()].flatMap((delimiter) =>
    candidatesOf(lines, delimiter, options),
  );
  candidates.sort(
    (left, right) => left.index - right.index || right.cells.length - left.cells.length,
  );
  const likeliest = candidates
    .toSorted((left, right) => right.knownHeaders - left.knownHeaders)
    .at(0);
  if (!likeliest) return undefined;

  // With every column given by position, a row of words such as "owner" and "book" may be data.
  const given = Object.values(options.columns ?? {});
  const firstAsWide = candidates.find(({ cells }) => cells.length === likeliest.cells.length);
  const isSurelyHeader = likeliest.knownHeaders > 1 && likeliest === firstAsWide;
  const hasHeader = isSurelyHeader || given.length === 0 || !given.every(isPosition);
  const { delimiter, cells, index } = hasHeader ? likeliest : candidates[0];
  const named = cells.slice(0, cells.findLastIndex((cell) => !isEmptyCell(cell)) + 1);
  const columns = hasHeader ? named.map((cell) => cell.trim()) : cells.map((_, at) => `${at + 1}`);
  const skipped = hasHeader ? index + 1 : 0;
  const splitter = new CellSplitter(delimiter);
  const dialect = { delimiter, firstLine: skipped + 1, columnCount: columns.length };
  return {
    layout: LAYOUTS.get(delimiter) + (skipped > 1 ? `, with its header on line ${skipped}` : ""),
    columns,
    firstRows: lines
      .slice(skipped)
      .map((line) => splitter.split(line))
      .filter((row): row is string[] => Array.isArray(row) && !row.every(isEmptyCell)),
    rows: (reading) => delimitedRows(reading.text(), dialect),
  };
}

function candidatesOf(
  lines: readonly string[],
  delimiter: string,
  options: ReadOptions,
): Candidate[] {
  const splitter = new CellSplitter(delimiter);
  const named = Object.entries(options.columns ?? {}).filter(([, given]) => !isPosition(given));
  const byName = { columns: Object.fromEntries(named) };
  return lines.slice(0, HEADER_LINES).flatMap((line, index) => {
    const cells = splitter.split(line);
    if (cells instanceof MalformedRow || cells.length > MAX_COLUMNS) return [];
    if (cells.filter((cell) => !isEmptyCell(cell)).length < 2) return [];
    return {
      delimiter,
      index,
      cells,
      knownHeaders: Object.keys(findColumns(cells, byName)).length,
    };
  });
}

function isPosition(given: string): boolean {
  return /^\d+$/.test(given);
}
