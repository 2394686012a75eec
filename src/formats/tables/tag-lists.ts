import type { Reading } from "../reading/reading.ts";
import { MalformedRow, quoted, splitAt, survey } from "../reading/rows.ts";
import type { Row, Table } from "../reading/table.ts";
import { cellText } from "./cells.ts";

/** This many cells with a separator in them are enough to choose one. */
const ENOUGH_LISTS = 2_000;

const PUNCTUATION = ["|", ";", ","];
const BRACKETED = /^\[(?:\s*\]$|\s*["'].*\]$)/s;
const ANGLED = /^<.*>$/;
const LIST_ITEM = /\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')\s*(?:,|\]$)/gy;

/** Reads a column that holds several tags in each cell. */
export async function tagLists(
  reading: Reading,
  table: Table,
  column: number,
): Promise<(row: Row) => string[]> {
  const separator = reading.options.tagSeparator ?? (await findSeparator(reading, table, column));
  if (separator !== undefined) reading.tally.settings.set("tag separator", quoted(separator));
  return (row) => {
    const cell = row[column];
    if (Array.isArray(cell)) return cell.map(cellText);
    const text = cellText(cell).trim();
    if (BRACKETED.test(text)) return bracketedItems(text);
    if (separator === undefined) return [text];
    if (separator === "><" && ANGLED.test(text)) return splitAt(text.slice(1, -1), "><");
    return separator === " " ? text.split(/\s+/) : splitAt(text, separator);
  };
}

/**
 * The separator that most cells have. A space counts only in cells with no other, and only if those
 * are the great majority, since a tag may have several words.
 */
async function findSeparator(
  reading: Reading,
  table: Table,
  column: number,
): Promise<string | undefined> {
  const votes = new Map<string, number>();
  let lists = 0;
  await survey(table.rows(reading), (row) => {
    const cell = row[column];
    const text = typeof cell === "string" ? cell.trim() : "";
    if (Array.isArray(cell) || BRACKETED.test(text)) return ++lists >= ENOUGH_LISTS;
    const found = ANGLED.test(text) ? ["><"] : PUNCTUATION.filter((mark) => text.includes(mark));
    for (const mark of found) votes.set(mark, (votes.get(mark) ?? 0) + 1);
    const isSpaced = found.length === 0 && text.includes(" ");
    if (isSpaced) votes.set(" ", (votes.get(" ") ?? 0) + 0.1);
    return (found.length > 0 || isSpaced) && ++lists >= ENOUGH_LISTS;
  });
  return [...votes].sort(([, left], [, right]) => right - left).at(0)?.[0];
}

/** A list as JSON or Python prints it. */
function bracketedItems(text: string): string[] {
  if (/^\[\s*\]$/.test(text)) return [];
  const items = [...text.slice(1).matchAll(LIST_ITEM)];
  try {
    if (items.at(-1)?.[0].endsWith("]")) {
      return items.map(([, doubleQuoted, singleQuoted]) => {
        return (
          singleQuoted?.replace(/\\(['\\])/g, "$1") ?? (JSON.parse(`"${doubleQuoted}"`) as string)
        );
      });
    }
  } catch {
    // A bad escape is reported like any other flaw in the list.
  }
  throw new MalformedRow(`${quoted(text)} is not a list of quoted tags.`);
}
