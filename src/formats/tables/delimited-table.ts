import { MAX_COLUMNS } from "../limits.ts";
import { givenColumns, type ReadOptions } from "../read-options.ts";
import { MalformedRow } from "../reading/rows.ts";
import type { Table } from "../reading/table.ts";
import { isSurelyHeader } from "./cell-kinds.ts";
import { findColumns } from "./columns.ts";
import { CellSplitter, delimitedRows, isEmptyCell, sampledRows } from "./delimited-rows.ts";
import { missingMarks } from "./missing-marks.ts";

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
  const best = candidates.toSorted((left, right) => right.knownHeaders - left.knownHeaders).at(0);
  if (!best) return undefined;
  // One known word further down, such as the tag "video", makes no header.
  const firstAsWide = candidates.find(({ cells }) => cells.length === best.cells.length) ?? best;
  const given = givenColumns(options).map(([, column]) => column);
  const isByPosition = given.length > 0 && given.every(isPosition);
  const isWeak = best.knownHeaders < 2 && given.every(isPosition);
  const likeliest = isWeak ? firstAsWide : best;

  // With every column given by position, a row of words such as "owner" and "book" may be data.
  const below = sampledRows(
    lines.slice(likeliest.index + 1),
    new CellSplitter(likeliest.delimiter),
  );
  const hasHeader =
    !isByPosition ||
    (likeliest === firstAsWide && (!isWeak || isSurelyHeader(likeliest.cells, below)));
  const { delimiter, cells, index } = hasHeader ? likeliest : candidates[0];
  // A header may end in spare separators, or lack the name of a column that every row fills.
  const isColumn = (cell: string, at: number): boolean =>
    !isEmptyCell(cell) || (below.length > 0 && below.every((row) => !isEmptyCell(row[at] ?? "")));
  const named = cells.slice(0, cells.findLastIndex(isColumn) + 1);
  if (/^\s*"/.test(lines[index]) && hasRowNames(named, below)) named.unshift("");
  const columns = hasHeader ? named.map((cell) => cell.trim()) : cells.map((_, at) => `${at + 1}`);
  const skipped = hasHeader ? index + 1 : 0;
  const rest = lines.slice(skipped);
  const rowsWithout = (marks: readonly string[]): string[][] =>
    sampledRows(rest, new CellSplitter(delimiter, marks));
  const missing = missingMarks(lines.slice(index), findColumns(columns, options), rowsWithout);
  const dialect = { delimiter, missing, firstLine: skipped + 1, columnCount: columns.length };
  return {
    layout: LAYOUTS.get(delimiter) + (skipped > 1 ? `, with its header on line ${skipped}` : ""),
    columns,
    firstRows: rowsWithout(missing),
    rows: (reader) => delimitedRows(reader.text(), dialect),
  };
}

/** R's `write.table` quotes its headers, starts each row with its number, and gives that no header. */
function hasRowNames(headers: readonly string[], rows: readonly string[][]): boolean {
  const isNumbered = (row: readonly string[], at: number): boolean =>
    row.length === headers.length + 1 && row[0] === String(at + 1);
  const endInSeparators = rows.every((row) => isEmptyCell(row[headers.length] ?? ""));
  return rows.length > 1 && rows.every(isNumbered) && !endInSeparators;
}

function candidatesOf(
  lines: readonly string[],
  delimiter: string,
  options: ReadOptions,
): Candidate[] {
  const splitter = new CellSplitter(delimiter);
  const named = givenColumns(options).filter(([, given]) => !isPosition(given));
  const byName = { columns: Object.fromEntries(named) };
  return lines.slice(0, HEADER_LINES).flatMap((line, index) => {
    const cells = splitter.split(line);
    if (cells instanceof MalformedRow || cells.length > MAX_COLUMNS) return [];
    if (cells.filter((cell) => !isEmptyCell(cell)).length < 2) return [];
    const knownHeaders = Object.keys(findColumns(cells, byName)).length;
    const isComment = /^[#%] \w/.test(line) && knownHeaders < 2;
    return isComment ? [] : { delimiter, index, cells, knownHeaders };
  });
}

function isPosition(given: string): boolean {
  return /^\d+$/.test(given);
}
