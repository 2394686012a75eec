import { TEXT } from "../../trails/page-attributes.ts";
import type { Format } from "../format.ts";
import { cleanText } from "../reading/clean-text.ts";
import type { Sample } from "../reading/sample.ts";
import { wholeTextOf } from "../reading/text.ts";
import { requirePage } from "./belief-matrix.ts";
import { looksLikeLog } from "./client-cells.ts";
import { Site } from "./site.ts";

export const TEXT_FILE = /\.txt$/i;

/**
 * `NAME.txt` is the text of the page NAME. No single file can be recognised as one, only a whole
 * folder.
 */
export const pageTexts: Format = {
  name: "texts",
  isSupplement: true,
  recognises: () => false,
  takes: () => [],
  async read(reading) {
    const site = new Site(reading.surroundings.site, reading.options.routes);
    const name = percentDecoded(reading.file.name.replace(TEXT_FILE, ""));
    const rows = [{ rows: [await wholeTextOf(reading.text())], lines: [1] }];
    reading.isPrivate = looksLikeLog(reading.sample);
    return reading.each(rows, (text) => {
      if (reading.isPrivate) return "a server's log";
      const value = cleanText("attribute", withPlainLineEnds(text));
      if (value === undefined) return "no text";
      const page = requirePage(site, name);
      return reading.records.add({ kind: "page", page, attributes: [[TEXT, value]] });
    });
  },
};

/** Running text has words, and no separator such as a tab in most lines. */
export function looksLikeProse(sample: Sample): boolean {
  const { lines } = sample;
  if (looksLikeLog(sample)) return false;
  const records = lines.filter((line) => /\S\t+\S|\S[;|]\S|::/.test(line));
  return 2 * records.length < lines.length && lines.some((line) => /\p{L}{2}/u.test(line));
}

/** The text is the same whichever system or editor saved it. */
function withPlainLineEnds(text: string): string {
  return text
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join("\n");
}

/** Files are often named in percent-encoding, since their names cannot hold a slash. */
function percentDecoded(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
