import { Numbering, UNNUMBERED } from "../../basics/off-heap/numbering.ts";
import { Texts } from "../../basics/off-heap/texts.ts";
import { refuseGarbledNames } from "../reading/garbled-names.ts";
import { linesOf } from "../reading/lines.ts";
import type { Reading } from "../reading/reading.ts";
import { MalformedRow, splitAt, wrongFieldCount } from "../reading/rows.ts";
import type { Fate } from "../reading/tally.ts";
import { CellSplitter } from "../tables/delimited-rows.ts";
import { plainHeader } from "../tables/roles.ts";
import { withoutPoint } from "../tables/whole-ids.ts";

const ID_HEADER = /^(?:tag)?id$/;

const quotedCells = new CellSplitter("\t");

/** The tag that each id stands for, by `tags.dat`. */
export async function readTagNames(tags: Reading): Promise<(id: string) => string | undefined> {
  const [ids, names] = [new Numbering(), new Texts()];
  const header = headerOf(tags);
  const value = header.findIndex((name) => name === "value" || name === "tagvalue");
  const isLast = value < 0 || value === header.length - 1;
  await eachEntry(tags, "iso-8859-1", (id, fields) => {
    // Nothing escapes a tab in a tag.
    const name = isLast ? fields.slice(value < 0 ? 1 : value).join("\t") : fields[value];
    names.set(ids.add(id), name ?? "");
    return "kept";
  });
  return (id) => {
    const number = ids.find(id);
    return number === UNNUMBERED ? undefined : names.at(number);
  };
}

/** The titles and URLs of the artists, bookmarks or movies that have posts. */
export function readItems(items: Reading, encoding: string, tagged: Numbering): Promise<void> {
  const header = headerOf(items);
  const title = header.findIndex((name) => name === "name" || name === "title");
  const url = header.indexOf("url");
  return eachEntry(items, encoding, (key, fields) => {
    if (!tagged.has(key)) return "resource not tagged";
    return items.records.resource(key, { title: fields[title], url: fields[url] });
  });
}

/** The header, which may stand below a title. It is empty if the file has none. */
function headerLineOf({ sample }: Reading): string {
  const isHeader = (line: string): boolean =>
    splitAt(line, "\t").some((cell) => ID_HEADER.test(plainHeader(cell))) && !/^\d+\t/.test(line);
  return sample.lines.find(isHeader) ?? "";
}

function headerOf(reading: Reading): string[] {
  return splitAt(headerLineOf(reading), "\t").map(plainHeader);
}

/**
 * In the published files a quote is an ordinary character. Cells are unquoted only if the header
 * is quoted.
 */
async function eachEntry(
  reading: Reading,
  usualEncoding: string,
  interpret: (id: string, fields: string[]) => Fate,
): Promise<void> {
  const headerLine = headerLineOf(reading);
  const id = Math.max(
    0,
    headerOf(reading).findIndex((name) => ID_HEADER.test(name)),
  );
  const isQuoted = headerLine.startsWith('"');
  const source = reading.text({ usualEncoding });
  await refuseGarbledNames(reading, source);
  await reading.each(
    linesOf(source, (line) => line !== headerLine),
    (line) => {
      const fields = isQuoted ? quotedCells.split(line) : splitAt(line, "\t");
      if (fields instanceof MalformedRow) throw fields;
      const needed = Math.max(2, id + 1);
      if (fields.length < needed) throw wrongFieldCount(fields.length, needed);
      return interpret(withoutPoint(fields[id].trim()), fields);
    },
  );
}
