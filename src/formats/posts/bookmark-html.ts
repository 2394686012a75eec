import type { Format } from "../format.ts";
import { wholeTextOf } from "../reading/text.ts";
import { bookmarksOf } from "./bookmark-tree.ts";
import { addBookmark, COLLECTION_OPTIONS, ownerOf, withoutPrivateTags } from "./personal-export.ts";
import { isReadingList, readingListOf } from "./reading-list.ts";

const NETSCAPE = /NETSCAPE-Bookmark-file|<dt>\s*<a\s/i;

/** The Netscape bookmark file that browsers and most services export, or a reading list in HTML. */
export const bookmarkHtml: Format = {
  name: "bookmarks",
  recognises({ text }) {
    return text.trimStart().startsWith("<") && (NETSCAPE.test(text) || isReadingList(text));
  },
  takes: () => COLLECTION_OPTIONS,
  async read(reading) {
    const user = ownerOf(reading);
    const isPinboard = /<title>Pinboard Bookmarks</i.test(reading.sample.text.slice(0, 1024));
    const html = await wholeTextOf(reading.text({ isMarkup: true }));
    const { text } = reading.sample;
    const parse = isReadingList(text) && !NETSCAPE.test(text) ? readingListOf : bookmarksOf;
    await reading.each(
      parse(html, reading.options.tagSeparator ?? ","),
      (bookmark) =>
        addBookmark(reading, user, isPinboard ? withoutPrivateTags(reading, bookmark) : bookmark),
      ({ url }) => url,
    );
  },
};
