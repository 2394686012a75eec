import { addRow, attempt, MalformedRow, ROWS_IN_BATCH, type Batch } from "../reading/rows.ts";
import { countLineBreaks } from "../reading/text.ts";
import { bookmarkOf, CUT_OFF, elementsOf } from "./bookmark-elements.ts";
import type { Bookmark } from "./personal-export.ts";

const ENTRY_START = /(?=<(?:li|h1)[\s>])/i;
const BUILT_IN_FOLDER = /^(?:unread|(?:read )?archive|starred|liked)$/i;

/** The HTML exports of Pocket and Instapaper: a heading for each folder, above a list of links. */
export function* readingListOf(html: string, tagSeparator: string): Generator<Batch<Bookmark>> {
  let batch: Batch<Bookmark> = { rows: [], lines: [] };
  let folders: string[] = [];
  let line = 1;
  const pieces = html.split(ENTRY_START);
  for (const piece of pieces) {
    const elements = attempt((text) => elementsOf(text, "h1"), piece);
    if (elements instanceof MalformedRow) addRow(batch, elements, line);
    else {
      for (const element of elements) {
        if (element.name === "a")
          addRow(batch, bookmarkOf(element, "", folders, tagSeparator), line);
        else folders = BUILT_IN_FOLDER.test(element.text.trim()) ? [] : [element.text];
      }
    }
    line += countLineBreaks(piece);
    if (batch.rows.length < ROWS_IN_BATCH) continue;
    yield batch;
    batch = { rows: [], lines: [] };
  }
  const end = /<html/i.test(pieces[0]) ? /<\/(?:body|html)>/i : /<\/[ou]l>/i;
  if (!end.test(pieces.at(-1) ?? "")) addRow(batch, CUT_OFF, line);
  yield batch;
}
