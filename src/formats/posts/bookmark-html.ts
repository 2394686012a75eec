import type { Format } from "../format.ts";
import { refuseGarbledNames } from "../reading/garbled-names.ts";
import { wholeTextOf } from "../reading/text.ts";
import { bookmarksOf } from "./bookmark-tree.ts";
import { addBookmark, ownerOf, withoutPrivateTags } from "./personal-export.ts";

/** The Netscape bookmark file that browsers, Delicious, Pinboard and Shaarli export. */
export const bookmarkHtml: Format = {
  name: "bookmarks",
  recognises({ text }) {
    return text.trimStart().startsWith("<") && /NETSCAPE-Bookmark-file|<dt>\s*<a\s/i.test(text);
  },
  async read(reading) {
    const user = ownerOf(reading);
    const isPinboard = /<title>Pinboard Bookmarks</i.test(reading.sample.text.slice(0, 1024));
    const source = reading.text({ isMarkup: true });
    await refuseGarbledNames(reading, source);
    const html = await wholeTextOf(source);
    await reading.each(
      bookmarksOf(html),
      (bookmark) =>
        addBookmark(reading, user, isPinboard ? withoutPrivateTags(reading, bookmark) : bookmark),
      ({ url }) => url,
    );
  },
};
