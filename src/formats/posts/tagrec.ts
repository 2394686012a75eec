import { posix } from "node:path";
import { setAside, type Format } from "../format.ts";
import { MalformedRow, splitAt } from "../reading/rows.ts";
import { CellSplitter } from "../tables/delimited-rows.ts";
import { isDumpOf } from "./dump.ts";

/** The second form is what a spreadsheet makes of the first. */
const ROW = /^\s*(?:"[^"]*";"[^"]*";"[-\d.]*";".*"|[^;]+;[^;]+;\d{9,10};[^;]+;)/;

const cells = new CellSplitter(";");

/** `"user";"resource";"seconds";"tag,tag";"categories"`, and perhaps further columns. */
export const tagrec: Format = {
  name: "tagrec",
  recognises: (sample) => isDumpOf(sample, ROW),
  setsAside(fileName) {
    const { name, ext } = posix.parse(fileName);
    const parts = [`${name}_train${ext}`, `${name}_test${ext}`];
    return setAside(parts, `repeats the posts of ${fileName}`);
  },
  read(reading) {
    return reading.eachLine((line) => {
      const [user, resource, time, tags] = tagrecFields(line.trim());
      return reading.records.post(user, resource, splitAt(tags, ","), reading.times.read(time));
    });
  },
};

function tagrecFields(text: string): string[] {
  const end = text.length - (text.endsWith(";") ? 2 : 1);
  // TagRec does not escape the quotes inside a field, so its own rows are no CSV.
  const fields = text[0] === '"' ? splitAt(text.slice(1, end), '";"') : cells.split(text);
  const isWhole = (text[0] !== '"' || text[end] === '"') && !text.includes('"\r');
  if (isWhole && Array.isArray(fields) && fields.length >= (text[0] === '"' ? 4 : 5)) return fields;
  throw new MalformedRow('the row is not "user";"resource";"seconds";"tag,tag";"categories".');
}
