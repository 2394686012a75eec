import type { Format } from "../format.ts";
import { wholeTextOf } from "../reading/text.ts";
import { bookmarksOf } from "./bookmark-tree.ts";
import { declaredEncoding } from "./markup.ts";
import { addBookmark, ownerOf } from "./personal-export.ts";

/** The Netscape bookmark file that browsers, Delicious, Pinboard and Shaarli export. */
export const bookmarkHtml: Format = {
  name: "bookmarks",
  recognises({ text }) {
    return text.trimStart().startsWith("<") && /NETSCAPE-Bookmark-file|<dt>\s*<a\s/i.test(text);
  },
  async read(reading) {
    const user = ownerOf(reading);
    const html = await wholeTextOf(reading.text(declaredEncoding(reading.sample)));
    await reading.each(
      bookmarksOf(html),
      (bookmark) => addBookmark(reading, user, bookmark),
      ({ url }) => url,
    );
  },
};
