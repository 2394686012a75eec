import { allLinesOf, checkLineLength, isBlank, withoutReturn } from "../reading/lines.ts";
import { addRow, MalformedRow, splitAt, type Batch } from "../reading/rows.ts";
import type { TextSource } from "../reading/text.ts";

const ESCAPES: Partial<Record<string, string>> = {
  0: "\0",
  b: "\b",
  n: "\n",
  r: "\r",
  t: "\t",
  Z: "\x1a",
};

/**
 * The rows that MySQL's `SELECT … INTO OUTFILE` writes. A backslash escapes a tab, a backslash or a
 * line break, so a row can span lines. A null, `\N`, becomes empty.
 */
export async function* mysqlRows(source: TextSource): AsyncGenerator<Batch<string[]>> {
  let open = "";
  let start = 0;
  for await (const { first, texts } of allLinesOf(source)) {
    const batch: Batch<string[]> = { rows: [], lines: [] };
    for (let index = 0; index < texts.length; index++) {
      const text = withoutReturn(texts[index]);
      if (open === "") start = first + index;
      if (endsInEscape(text)) {
        open += `${text}\n`;
        checkLineLength(source.file, open.length, start);
      } else if (open !== "" || !isBlank(text)) {
        addRow(batch, mysqlFields(open + text), start);
        open = "";
      }
    }
    yield batch;
  }
  if (open !== "") yield { rows: [new MalformedRow("the row is cut off.")], lines: [start] };
}

function mysqlFields(row: string): string[] {
  const parts = splitAt(row, "\t");
  if (!row.includes("\\")) return parts;
  const fields: string[] = [];
  let open = "";
  for (const part of parts) {
    if (endsInEscape(part)) open += `${part}\t`;
    else {
      fields.push(unescaped(open + part));
      open = "";
    }
  }
  return fields;
}

function unescaped(field: string): string {
  if (field === "\\N") return "";
  if (!field.includes("\\")) return field;
  return field.replace(/\\(.)/gs, (_, character: string) => ESCAPES[character] ?? character);
}

/** Whether the text ends in an odd number of backslashes. An even number only escape one another. */
function endsInEscape(text: string): boolean {
  let count = 0;
  while (text[text.length - 1 - count] === "\\") count++;
  return count % 2 === 1;
}
