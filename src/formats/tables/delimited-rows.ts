import Papa from "papaparse";
import { allLinesOf, checkLineLength, withoutReturn } from "../reading/lines.ts";
import { addRow, MalformedRow, splitAt, wrongFieldCount, type Batch } from "../reading/rows.ts";
import { badFile } from "../reading/source-file.ts";
import { occurrences, type TextSource } from "../reading/text.ts";

/** An apostrophe that keeps a spreadsheet from running the cell as a formula. */
const GUARDED_FORMULA = /^'+[=+\-@\t\r]/;

/** The rules and the row count that psql, MySQL and Markdown print around a table's rows. */
const DECORATION = /^\s*(?:[|+][ :]{0,2})?-{3}[-+|: ]*$|^\(\d+ rows?\)\s*$/;

const UNCLOSED = new MalformedRow("a quote is opened and never closed.");
const STRAY = new MalformedRow('text follows a closing quote. Inside quotes, write a quote as "".');

export interface Dialect {
  readonly delimiter: string;
  /** What stands for an empty cell, exactly as it is written. */
  readonly missing: readonly string[];
  /** The first line that holds data. */
  readonly firstLine: number;
  readonly columnCount: number;
}

/** Splits lines into cells by the quoting rules of RFC 4180. */
export class CellSplitter {
  private readonly delimiter: string;
  private readonly parser: Papa.Parser;
  private readonly missing: readonly string[];
  /** Matches a whole cell that marks a missing value, or else a quoted cell, so as to pass over it. */
  private readonly quotedOrMissing: RegExp;

  constructor(delimiter: string, missing: readonly string[] = []) {
    this.delimiter = delimiter;
    this.parser = new Papa.Parser({ delimiter, newline: "\n" });
    this.missing = missing;
    const marks = missing.map((mark) => mark.replace("\\", "\\\\")).join("|");
    const cell = `(?<=^|[${delimiter}])(?: ?(?:${marks}) ?(?=$|[${delimiter}])|( ?"[^"]*(?:""[^"]*)*"?))`;
    this.quotedOrMissing = new RegExp(cell, "g");
  }

  split(line: string): string[] | MalformedRow {
    // Every mark of a missing value has an N in it, which is quicker to look for.
    const hasMark = line.includes("N") && this.missing.some((mark) => line.includes(mark));
    const text = hasMark ? line.replace(this.quotedOrMissing, "$1") : line;
    const cells = text.includes('"') ? this.splitQuoted(text) : splitAt(text, this.delimiter);
    if (cells instanceof MalformedRow || !text.includes("'")) return cells;
    return cells.map((cell) => (GUARDED_FORMULA.test(cell) ? cell.slice(1) : cell));
  }

  private splitQuoted(text: string): string[] | MalformedRow {
    const plain = splitAt(text, this.delimiter).map(unwrapped);
    // Quotes around cells that hold neither a quote nor a delimiter, as R writes them, need no parser.
    if (!plain.some((cell) => cell.includes('"'))) return plain;
    const { data, errors } = this.parser.parse(text, 0, false) as Papa.ParseResult<string[]>;
    if (errors.length > 0 && errors[0].code === "MissingQuotes") return UNCLOSED;
    if (errors.length === 0) return data[0].map(withoutPaddedQuotes);
    // Spark writes a quote inside quotes as \", and a backslash as \\.
    if (text.includes('\\"')) {
      const standard = text.replace(/\\(["\\])/g, (_, mark) => (mark === '"' ? '""' : "\\"));
      const again = this.parser.parse(standard, 0, false) as Papa.ParseResult<string[]>;
      if (again.errors.length === 0) return again.data[0];
    }
    // Most programs write tab-separated files with no quoting at all.
    return this.delimiter === "\t" && !text.includes("\n") ? splitAt(text, "\t") : STRAY;
  }
}

/** The rows of a CSV or TSV file. Empty ones are left out, and a quoted cell may span lines. */
export async function* delimitedRows(
  source: TextSource,
  { delimiter, missing, firstLine, columnCount }: Dialect,
): AsyncGenerator<Batch<string[]>> {
  const splitter = new CellSplitter(delimiter, missing);
  const unquotedRow = (line: string): string[] | undefined => {
    const cells = delimiter === "\t" ? splitAt(line, "\t") : [];
    return cells.length === columnCount ? cells : undefined;
  };
  let open: string | undefined;
  let openAsRow: string[] | undefined;
  let start = 0;
  for await (const { first, texts } of allLinesOf(source)) {
    const batch: Batch<string[]> = { rows: [], lines: [] };
    for (let index = Math.max(0, firstLine - first); index < texts.length; index++) {
      const line = withoutReturn(texts[index]);
      // If two tab-separated lines each have all their cells, the open quote in the first was
      // plain text.
      if (openAsRow && unquotedRow(line)) {
        addRow(batch, openAsRow, start);
        open = undefined;
      }
      if (!isEmptyCell(line)) openAsRow = undefined;
      const before = open ?? "";
      if (open === undefined && delimiter === "|" && DECORATION.test(line)) continue;
      if (open === undefined) start = first + index;
      // A further line is first tried alone, inside a quote, so that long cells cost linear time.
      else if (splitter.split(`"${line}`) === UNCLOSED) {
        open += `${texts[index]}\n`;
        checkLineLength(source.file, open.length, start);
        continue;
      }
      const cells = splitter.split(before + line);
      const row = cells instanceof MalformedRow ? cells : fitted(cells, columnCount);
      // Skipping this would skip every row that the quote has swallowed.
      if (open !== undefined && row instanceof MalformedRow) throw runaway(source, start);
      open = row === UNCLOSED ? `${texts[index]}\n` : undefined;
      if (row === UNCLOSED) openAsRow = unquotedRow(line);
      else if (row !== undefined) addRow(batch, row, start);
    }
    yield batch;
  }
  if (open?.trimEnd().includes("\n")) throw runaway(source, start);
  if (open !== undefined) yield { rows: [openAsRow ?? UNCLOSED], lines: [start] };
}

/** The well-formed rows among a file's first lines, for guesses about it. */
export function sampledRows(lines: readonly string[], splitter: CellSplitter): string[][] {
  const hasOddQuotes = lines.map((line) => occurrences(line, '"') % 2 === 1);
  const rows: string[][] = [];
  for (let first = 0; first < lines.length; first++) {
    let row = splitter.split(lines[first]);
    // A quoted cell that spans lines ends in the next line that has an odd number of quotes.
    const last = row === UNCLOSED ? hasOddQuotes.indexOf(true, first + 1) : -1;
    if (last >= 0) row = splitter.split(lines.slice(first, last + 1).join("\n"));
    if (row instanceof MalformedRow || DECORATION.test(lines[first])) continue;
    if (!row.every(isEmptyCell)) rows.push(row);
    first = Math.max(first, last);
  }
  return rows;
}

export function isEmptyCell(cell: string): boolean {
  return cell.trim() === "";
}

/** Nothing for an empty row. Empty cells beyond the last column do no harm. */
function fitted(cells: string[], columnCount: number): string[] | MalformedRow | undefined {
  if (isEmptyCell(cells[0]) && cells.every(isEmptyCell)) return undefined;
  if (cells.length === columnCount) return cells;
  const fits = cells.length > columnCount && cells.slice(columnCount).every(isEmptyCell);
  return fits ? cells : wrongFieldCount(cells.length, columnCount);
}

function unwrapped(cell: string): string {
  return cell.length > 1 && cell[0] === '"' && cell.endsWith('"') ? cell.slice(1, -1) : cell;
}

/** People type `a, "b"`, where the standard would keep the quotes. */
function withoutPaddedQuotes(cell: string): string {
  return cell.startsWith(' "') && cell.endsWith('"')
    ? cell.slice(2, -1).replaceAll('""', '"')
    : cell;
}

function runaway({ file }: TextSource, line: number): Error {
  const problem = "a quote is opened here and not closed, so it swallows the rows that follow.";
  return badFile(file, problem, `line ${line}`);
}
