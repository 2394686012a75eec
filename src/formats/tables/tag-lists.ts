import type { Reading } from "../reading/reading.ts";
import { MalformedRow, quoted, splitAt, survey } from "../reading/rows.ts";
import { badFile } from "../reading/source-file.ts";
import type { Row, Table } from "../reading/table.ts";
import { cellText } from "./cells.ts";
import { insideOfList, isEmptyOrQuoted, itemsOf } from "./printed-lists.ts";

/** This many cells with a list in them are enough to tell how the column writes one. */
const ENOUGH_LISTS = 2_000;

const PUNCTUATION = ["|", ";", ","];
const ANGLED = /^<.*>$/;
/** What stands among printed lists for a row that has none. */
const NO_LIST = /^(?:NULL|null|None|nan|NaN|NA)$/;

/** How a column writes its lists. */
interface Style {
  /** Whether most cells are in brackets, so that those are no part of a tag. */
  readonly isPrinted: boolean;
  /** Whether every cell says by itself where its tags end. */
  readonly needsNoSeparator: boolean;
  readonly separator: string | undefined;
}

/** Reads a column that holds several tags in each cell. `usualSeparator` is that of its program. */
export async function tagLists(
  reading: Reading,
  table: Table,
  column: number,
  usualSeparator?: string,
): Promise<(row: Row) => string[]> {
  const { isPrinted, needsNoSeparator, ...style } = await styleOf(reading, table, column);
  const given = reading.options.tagSeparator;
  if (given !== undefined && needsNoSeparator) {
    const problem = `--tag-separator would have no effect: the column ${quoted(table.columns[column])}`;
    throw badFile(reading.file, `${problem} holds lists that say where each tag ends.`);
  }
  const separator = given ?? (isPrinted ? undefined : (usualSeparator ?? style.separator));
  if (separator !== undefined) reading.tally.settings.set("tag separator", quoted(separator));
  return (row) => {
    const cell = row[column];
    if (Array.isArray(cell)) return cell.map(tagOfItem);
    const text = cellText(cell).trim();
    const inside = insideOfList(text);
    if (inside !== undefined && (isPrinted || isEmptyOrQuoted(inside)))
      return itemsOf(inside, given);
    if (isPrinted && NO_LIST.test(text)) return [];
    if (isPrinted && /^[[{]/.test(text))
      throw new MalformedRow(`the list ${quoted(text)} is not whole.`);
    const cutAt = separator ?? style.separator;
    if (cutAt === undefined) return [text];
    if (cutAt === "><" && ANGLED.test(text)) return splitAt(text.slice(1, -1), "><");
    return cutAt === " " ? text.split(/\s+/) : splitAt(text, cutAt);
  };
}

/** Some APIs give each tag as an object with its name. */
function tagOfItem(item: unknown): string {
  if (typeof item !== "object" || item === null) return cellText(item);
  const { name, label, tag } = item as Record<string, unknown>;
  return cellText(name ?? label ?? tag ?? item);
}

/**
 * The separator is the one that most cells have. A space counts only in cells with no other, and
 * only if those are the great majority, since a tag may have several words.
 */
async function styleOf(reading: Reading, table: Table, column: number): Promise<Style> {
  const votes = new Map<string, number>();
  let [filled, printed, explicit, lists] = [0, 0, 0, 0];
  await survey(table.rows(reading), (row) => {
    const cell = row[column];
    const text = Array.isArray(cell) ? "[]" : cellText(cell).trim();
    if (text === "" || NO_LIST.test(text)) return false;
    filled++;
    const inside = insideOfList(text);
    if (inside !== undefined) {
      printed++;
      if (isEmptyOrQuoted(inside) && !text.startsWith("{")) explicit++;
      return ++lists >= ENOUGH_LISTS;
    }
    const found = ANGLED.test(text) ? ["><"] : PUNCTUATION.filter((mark) => text.includes(mark));
    for (const mark of found) votes.set(mark, (votes.get(mark) ?? 0) + 1);
    const isSpaced = found.length === 0 && text.includes(" ");
    if (isSpaced) votes.set(" ", (votes.get(" ") ?? 0) + 0.1);
    return (found.length > 0 || isSpaced) && ++lists >= ENOUGH_LISTS;
  });
  return {
    isPrinted: printed > filled / 2,
    needsNoSeparator: filled > 0 && explicit === filled,
    separator: [...votes].sort(([, left], [, right]) => right - left).at(0)?.[0],
  };
}
