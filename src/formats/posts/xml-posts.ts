import { allLinesOf, checkLineLength } from "../reading/lines.ts";
import { addRow, attempt, type Batch } from "../reading/rows.ts";
import { badFile } from "../reading/source-file.ts";
import type { TextSource } from "../reading/text.ts";
import { markupParser } from "./markup.ts";

export type Attributes = Partial<Record<string, string>>;

/**
 * The elements of one name in `<posts>`. The parser forgives anything, so rows and files that break
 * off are looked for here.
 */
export async function* xmlPosts(
  source: TextSource,
  element: string,
): AsyncGenerator<Batch<Attributes>> {
  let batch: Batch<Attributes> = { rows: [], lines: [] };
  let line = 0;
  let open: { line: number; length: number } | undefined;
  let isComplete = false;
  const parser = markupParser(
    {
      onopentagname: () => (open = { line, length: 0 }),
      onopentag(name, attributes) {
        if (name === element) addRow(batch, attributes, open?.line ?? line);
        open = undefined;
      },
      onclosetag: (name) => (isComplete ||= name === "posts"),
    },
    true,
  );
  for await (const { first, texts } of allLinesOf(source)) {
    for (const [index, text] of texts.entries()) {
      line = first + index;
      if (open && text.includes("<"))
        throw badFile(source.file, "the row breaks off.", `line ${open.line}`);
      if (open) checkLineLength(source.file, (open.length += text.length), open.line);
      const flaw = attempt((part) => parser.write(part), `${text}\n`);
      if (flaw) throw badFile(source.file, flaw.message, `line ${line}`);
    }
    yield batch;
    batch = { rows: [], lines: [] };
  }
  if (!isComplete)
    throw badFile(source.file, "the file is cut off before </posts>.", `line ${line}`);
}
