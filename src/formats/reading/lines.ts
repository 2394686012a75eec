import { MAX_LINE_LENGTH } from "../limits.ts";
import { addRow, splitAt, type Batch } from "./rows.ts";
import { tooLarge, type SourceFile } from "./source-file.ts";
import { countLineBreaks, textOf, type TextSource } from "./text.ts";

/** The first line of a file that the simulator wrote. It is no row in any format. */
export const SIMULATED_MARK = "# Simulated by Folkscope";

export interface Lines {
  /** The number of the first, counted from 1. */
  readonly first: number;
  readonly texts: string[];
}

/** Every line. It keeps the carriage return of a CRLF, which inside a quoted cell is text. */
export async function* allLinesOf(source: TextSource): AsyncGenerator<Lines> {
  let first = 1;
  let rest = "";
  let lineBreak: string | undefined;
  for await (const text of textOf(source)) {
    rest += text;
    lineBreak ??= lineBreakOf(rest);
    const texts = lineBreak && rest.includes(lineBreak) ? splitAt(rest, lineBreak) : [rest];
    // Only the first line has grown over several pieces, so no other can be too long.
    checkLineLength(source.file, texts[0].length, first);
    rest = texts.pop() ?? "";
    yield unmarked(first, texts);
    first += texts.length;
  }
  if (rest !== "") yield unmarked(first, [rest]);
}

/** The lines that are not blank, as rows. */
export async function* linesOf(
  source: TextSource,
  isRow: (line: string) => boolean = () => true,
): AsyncGenerator<Batch<string>> {
  for await (const { first, texts } of allLinesOf(source)) {
    const batch: Batch<string> = { rows: [], lines: [] };
    for (let index = 0; index < texts.length; index++) {
      const text = withoutReturn(texts[index]);
      if (isBlank(text) || !isRow(text)) continue;
      addRow(batch, text, first + index);
    }
    yield batch;
  }
}

/** The lines of a text that is already in memory, cut as `allLinesOf` cuts them. */
export function splitLines(text: string): string[] {
  return unmarked(1, text.split(lineBreakOf(text) ?? "\n")).texts.map(withoutReturn);
}

/** A spreadsheet saves an empty row as separators alone. */
export function isBlank(line: string): boolean {
  return /^[\s,;|"]*$/.test(line);
}

export function withoutReturn(line: string): string {
  let end = line.length;
  while (end > 0 && line.charCodeAt(end - 1) === 13) end--;
  return end === line.length ? line : line.slice(0, end);
}

export function checkLineLength(file: SourceFile, length: number, line: number): void {
  if (length <= MAX_LINE_LENGTH) return;
  const problem = `the row is longer than the limit of ${MAX_LINE_LENGTH.toLocaleString("en")} characters.`;
  throw tooLarge(file, problem, `line ${line}`);
}

/** Spreadsheets on old Macs end lines with a carriage return alone. */
function lineBreakOf(text: string): string | undefined {
  const first = /\n|\r(?=[^\r\n])/.exec(text)?.[0];
  if (first !== "\r") return first;
  return text.split("\r").length > 2 * countLineBreaks(text) ? "\r" : "\n";
}

function unmarked(first: number, texts: string[]): Lines {
  if (first === 1 && texts[0]?.trimEnd() === SIMULATED_MARK) texts[0] = "";
  return { first, texts };
}
