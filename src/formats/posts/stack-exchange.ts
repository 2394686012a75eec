import type { Format } from "../format.ts";
import { allLinesOf, checkLineLength } from "../reading/lines.ts";
import { addRow, attempt, type Batch } from "../reading/rows.ts";
import { badFile } from "../reading/source-file.ts";
import type { TextSource } from "../reading/text.ts";
import { markupParser, plainText } from "./markup.ts";

type Attributes = Partial<Record<string, string>>;

/** `Posts.xml` of a Stack Exchange data dump. A question is its asker's post. */
export const stackExchange: Format = {
  name: "stack-exchange",
  recognises: ({ text }) => text.trimStart().startsWith("<") && /<posts[\s>]/.test(text),
  read(reading) {
    const { records, times } = reading;
    return reading.each(
      rowsOf(reading.text({ isMarkup: true })),
      ({ Id = "", PostTypeId, OwnerUserId, CreationDate = "", Tags = "", Title, Body = "" }) => {
        if (PostTypeId !== "1") return "not a question";
        if (!OwnerUserId) return "no user";
        const text = { title: Title, description: plainText(Body) };
        return records.post(OwnerUserId, Id, Tags.split(/[<>|]/), times.read(CreationDate), text);
      },
      ({ Id, PostTypeId }) => `<row Id="${Id}" PostTypeId="${PostTypeId}" …`,
    );
  },
};

/** The parser forgives anything, so rows and files that break off are looked for here. */
async function* rowsOf(source: TextSource): AsyncGenerator<Batch<Attributes>> {
  let batch: Batch<Attributes> = { rows: [], lines: [] };
  let line = 0;
  let open: { line: number; length: number } | undefined;
  let isComplete = false;
  const parser = markupParser(
    {
      onopentagname: () => (open = { line, length: 0 }),
      onopentag(name, attributes) {
        if (name === "row") addRow(batch, attributes, open?.line ?? line);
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
