import type { Format } from "../format.ts";
import type { Reading } from "../reading/reading.ts";
import type { Sample } from "../reading/sample.ts";
import type { Row } from "../reading/table.ts";
import type { Fate } from "../reading/tally.ts";
import { cellText, eachRow } from "../tables/cells.ts";
import { columnsOf, tableOf } from "../tables/columns.ts";
import { addBookmark, COLLECTION_OPTIONS, ownerOf, withoutPrivateTags } from "./personal-export.ts";
import { hasPostsElement } from "./stack-exchange.ts";

/** Pinboard's JSON and XML exports. Delicious wrote the same XML. */
export const pinboard: Format = {
  name: "pinboard",
  readsTables: true,
  recognises: (sample) => isXml(sample) || isJson(sample),
  takes: () => COLLECTION_OPTIONS,
  async read(reading) {
    if (isXml(reading.sample)) {
      // The parser of markup is loaded on demand, to keep the start of other imports quick.
      const { xmlPosts } = await import("./xml-posts.ts");
      const named = /<posts\s[^<>]*?\buser="([^"&<]+)"/.exec(reading.sample.text)?.[1];
      const user = ownerOf(reading, named);
      return reading.each(
        xmlPosts(reading.text({ isMarkup: true }), "post"),
        (post) => addPost(reading, user, (name) => post[name === "tags" ? "tag" : name]),
        ({ href = "" }) => href,
      );
    }
    const table = tableOf(reading);
    const user = ownerOf(reading);
    const positions = new Map(table.columns.map((name, at) => [name, at]));
    const cellOf = (row: Row, at: number | undefined): unknown => (at === undefined ? "" : row[at]);
    return eachRow(reading, table, (row) =>
      addPost(reading, user, (name) => cellOf(row, positions.get(name))),
    );
  },
};

function isXml({ text }: Sample): boolean {
  return hasPostsElement(text) && /<post\s/.test(text);
}

function isJson(sample: Sample): boolean {
  const { table, options } = sample;
  if (!table?.layout.startsWith("JSON") || options.columns) return false;
  const has = (key: string): boolean => table.columns.includes(key);
  return has("href") && has("tags") && columnsOf(sample).user === undefined;
}

/** Pinboard calls the title `description`, and the note `extended`. */
function addPost(reading: Reading, user: string, field: (name: string) => unknown): Fate {
  const text = (name: string): string => cellText(field(name)).trim();
  const tags = field("tags");
  const bookmark = {
    url: text("href"),
    // It writes `false` for a missing title.
    title: field("description") === false ? "" : text("description"),
    note: text("extended"),
    tags: Array.isArray(tags)
      ? tags.map(cellText)
      : text("tags").split(reading.options.tagSeparator ?? /\s+/),
    time: text("time"),
    isPrivate: /^(?:no|false|0)$/i.test(text("shared")) || text("private") === "yes",
  };
  return addBookmark(reading, user, withoutPrivateTags(reading, bookmark));
}
