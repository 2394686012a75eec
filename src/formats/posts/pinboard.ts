import type { Format } from "../format.ts";
import { cellText, eachRow, textAt } from "../tables/cells.ts";
import { tableOf } from "../tables/columns.ts";
import { addBookmark, ownerOf, withoutPrivateTags } from "./personal-export.ts";

const KEYS = ["href", "description", "extended", "time", "shared", "tags"];

/** Pinboard's JSON export, in which `description` is the title and `extended` the note. */
export const pinboard: Format = {
  name: "pinboard",
  recognises({ table }) {
    const has = (key: string): boolean => table?.columns.includes(key) ?? false;
    return table?.layout.startsWith("JSON") === true && has("href") && has("tags") && !has("user");
  },
  read(reading) {
    const table = tableOf(reading);
    const user = ownerOf(reading);
    const [href, title, note, time, shared, tags] = KEYS.map((key) => table.columns.indexOf(key));
    return eachRow(reading, table, (row) => {
      const list = row[tags];
      const bookmark = {
        url: textAt(row, href),
        // Pinboard writes `false` for a missing title.
        title: row[title] === false ? "" : textAt(row, title),
        note: textAt(row, note),
        tags: Array.isArray(list) ? list.map(cellText) : cellText(list).split(/\s+/),
        time: textAt(row, time),
        isPrivate: /^(?:no|false|0)$/i.test(textAt(row, shared).trim()),
      };
      return addBookmark(reading, user, withoutPrivateTags(reading, bookmark));
    });
  },
};
