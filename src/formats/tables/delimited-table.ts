import { MAX_COLUMNS } from "../limits.ts";
import type { ReadOptions } from "../read-options.ts";
import { MalformedRow } from "../reading/rows.ts";
import { findColumns } from "./columns.ts";
import { CellSplitter, delimitedRows, isEmptyCell } from "./delimited-rows.ts";
import type { Table } from "./table.ts";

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
  const best = candidates
    .sort((left, right) => left.index - right.index || right.cells.length - left.cells.length)
    .sort((left, right) => right.knownHeaders - left.knownHeaders)
    .at(0);
  if (!best) return undefined;

  const { delimiter, cells } = best;
  const given = Object.values(options.columns ?? {});
  const hasHeader = best.knownHeaders > 0 || given.length === 0 || !given.every(isPosition);
  const named = cells.slice(0, cells.findLastIndex((cell) => !isEmptyCell(cell)) + 1);
  const columns = hasHeader ? named.map((cell) => cell.trim()) : cells.map((_, at) => `${at + 1}`);
  const skipped = best.index + Number(hasHeader);
  const splitter = new CellSplitter(delimiter);
  const dialect = { delimiter, firstLine: skipped + 1, columnCount: columns.length };
  return {
    layout: LAYOUTS.get(delimiter) ?? delimiter,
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
    const known = Object.keys(findColumns(cells, byName)).length;
    // Where columns are given by position, one word such as "book" is more likely data.
    const isByPosition = named.length < Object.keys(options.columns ?? {}).length;
    return { delimiter, index, cells, knownHeaders: isByPosition && known < 2 ? 0 : known };
  });
}

function isPosition(given: string): boolean {
  return /^\d+$/.test(given);
}
