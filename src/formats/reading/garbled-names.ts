import { allLinesOf } from "./lines.ts";
import type { Reading } from "./reading.ts";
import { quoted } from "./rows.ts";
import { badFile } from "./source-file.ts";
import type { TextSource } from "./text.ts";

const ACCENTED = /\P{ASCII}/u;

/** Such as "Ã©" for "é", which no name has. */
const GARBLED = /[Â-ß][^\p{ASCII}À-ÿ]|[à-ï][^\p{ASCII}À-ÿ]{2}|[ð-ô][^\p{ASCII}À-ÿ]{3}/gu;

/**
 * Latin-1 has no invalid bytes, so a file that was published in it and saved again as UTF-8 decodes
 * without an error. It is refused if all its accents are garbled; crawled data always has a few.
 */
export async function refuseGarbledNames({ options }: Reading, source: TextSource): Promise<void> {
  if (source.encoding !== "windows-1252" || options.encoding !== undefined) return;
  let example: { text: string; line: number } | undefined;
  for await (const { first, texts } of allLinesOf(source)) {
    for (const [index, line] of texts.entries()) {
      if (!ACCENTED.test(line)) continue;
      if (ACCENTED.test(line.replace(GARBLED, ""))) return;
      example ??= { text: line.match(GARBLED)?.[0] ?? "", line: first + index };
    }
  }
  if (!example) return;
  const problem =
    `this file should be Latin-1, in which all its accents are garbled, such as ${quoted(example.text)}. ` +
    "If it was saved again as UTF-8, use --encoding utf-8, or save it with a byte order mark.";
  throw badFile(source.file, problem, `line ${example.line}`);
}
