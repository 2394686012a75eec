import { allLinesOf, checkLineLength } from "../reading/lines.ts";
import { addRow, type Batch } from "../reading/rows.ts";
import type { TextSource } from "../reading/text.ts";

export const ENTRY_START: RegExp = /^\s*@([a-z]+)\s*[{(]/i;

/**
 * The text of each entry, which starts on a line of its own. Cutting the file first keeps one
 * unclosed brace from swallowing the entries after it, and gives each entry its line.
 */
export async function* bibtexEntries(source: TextSource): AsyncGenerator<Batch<string>> {
  let [entry, start] = ["", 0];
  for await (const { first, texts } of allLinesOf(source)) {
    const batch: Batch<string> = { rows: [], lines: [] };
    for (const [index, text] of texts.entries()) {
      if (ENTRY_START.test(text)) {
        if (start > 0) addRow(batch, entry, start);
        [entry, start] = ["", first + index];
      }
      if (start > 0) entry += `${text}\n`;
      checkLineLength(source.file, entry.length, start);
    }
    yield batch;
  }
  if (start > 0) yield { rows: [entry], lines: [start] };
}
