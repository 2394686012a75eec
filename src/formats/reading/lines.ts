import { MAX_LINE_LENGTH } from "../limits.ts";
import { splitAt, type Batch } from "./rows.ts";
import { tooLarge, type SourceFile } from "./source-file.ts";
import { textOf, type TextSource } from "./text.ts";

/** The first line of a file that the simulator wrote. It is no row in any format. */
export const SIMULATED_MARK = "# Simulated by Folkscope";

export interface Lines {
  /** The number of the first, counted from 1. */
  readonly first: number;
  readonly texts: string[];
}

/** Every line, without its line break. */
export async function* allLinesOf(source: TextSource): AsyncGenerator<Lines> {
  let first = 1;
  let rest = "";
  let lineBreak: string | undefined;
  for await (const text of textOf(source)) {
    rest += text;
    lineBreak ??= lineBreakOf(rest);
    const texts = lineBreak && rest.includes(lineBreak) ? splitAt(rest, lineBreak) : [rest];
    // Only the first line can be longer than one piece of text.
    checkLineLength(source.file, texts[0].length, first);
    rest = texts.pop() ?? "";
    yield tidied(first, texts);
    first += texts.length;
  }
  if (rest !== "") yield tidied(first, [rest]);
}

/** The lines that are not blank, as rows. */
export async function* linesOf(
  source: TextSource,
  isRow: (line: string) => boolean = () => true,
): AsyncGenerator<Batch<string>> {
  for await (const { first, texts } of allLinesOf(source)) {
    const batch: Batch<string> = { rows: [], lines: [] };
    for (let index = 0; index < texts.length; index++) {
      if (isBlank(texts[index]) || !isRow(texts[index])) continue;
      batch.rows.push(texts[index]);
      batch.lines.push(first + index);
    }
    yield batch;
  }
}

/** The lines of a text that is already in memory, cut as `allLinesOf` cuts them. */
export function splitLines(text: string): string[] {
  return tidied(1, text.split(lineBreakOf(text) ?? "\n")).texts;
}

export function isBlank(line: string): boolean {
  return !(line.charCodeAt(0) > 32) && line.trim() === "";
}

export function checkLineLength(file: SourceFile, length: number, line: number): void {
  if (length <= MAX_LINE_LENGTH) return;
  const problem = `the row is longer than the limit of ${MAX_LINE_LENGTH.toLocaleString("en")} characters.`;
  throw tooLarge(file, problem, `line ${line}`);
}

/** Spreadsheets on old Macs end lines with a carriage return alone. */
function lineBreakOf(text: string): string | undefined {
  return /\n|\r(?=[^\r\n])/.exec(text)?.[0];
}

function tidied(first: number, texts: string[]): Lines {
  for (let index = 0; index < texts.length; index++) {
    while (texts[index].endsWith("\r")) texts[index] = texts[index].slice(0, -1);
  }
  if (first === 1 && texts[0] === SIMULATED_MARK) texts[0] = "";
  return { first, texts };
}
