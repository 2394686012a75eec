import type { Format } from "../format.ts";
import { refuseGarbledNames } from "../reading/garbled-names.ts";
import { wholeTextOf } from "../reading/text.ts";
import { addBookmark, COLLECTION_OPTIONS, ownerOf, withoutPrivateTags } from "./personal-export.ts";

const NETSCAPE = /NETSCAPE-Bookmark-file|<dt>\s*<a\s/i;
const READING_LIST = /<title>(?:Pocket Export|Instapaper: Export)<|<li>\s*<a\s[^<>]*\btime_added=/i;

/** The Netscape bookmark file that browsers and most services export, or a reading list in HTML. */
export const bookmarkHtml: Format = {
  name: "bookmarks",
  recognises({ text }) {
    return text.trimStart().startsWith("<") && (NETSCAPE.test(text) || READING_LIST.test(text));
  },
  takes: () => COLLECTION_OPTIONS,
  async read(reading) {
    // The parser of markup is loaded on demand, to keep the start of other imports quick.
    const { bookmarksOf } = await import("./bookmark-tree.ts");
    const { readingListOf } = await import("./reading-list.ts");
    const user = ownerOf(reading);
    const isPinboard = /<title>Pinboard Bookmarks</i.test(reading.sample.text.slice(0, 1024));
    const source = reading.text({ isMarkup: true });
    await refuseGarbledNames(reading, source);
    const html = await wholeTextOf(source);
    const { text } = reading.sample;
    const parse = READING_LIST.test(text) && !NETSCAPE.test(text) ? readingListOf : bookmarksOf;
    await reading.each(
      parse(html, reading.options.tagSeparator ?? ","),
      (bookmark) =>
        addBookmark(reading, user, isPinboard ? withoutPrivateTags(reading, bookmark) : bookmark),
      ({ url }) => url,
    );
  },
};
