import { posix } from "node:path";
import { setAside, type Format } from "../format.ts";
import { MalformedRow, splitAt } from "../reading/rows.ts";
import { mostly } from "../reading/sample.ts";

const ROW = /^"[^"]*";"[^"]*";"(?:-?\d+(?:\.\d+)?)?";".*"/;

/** `"user";"resource";"seconds";"tag,tag";"categories"`, and perhaps further columns. */
export const tagrec: Format = {
  name: "tagrec",
  // A spreadsheet that quotes every cell writes such rows too, but below a header.
  recognises: ({ lines }) => ROW.test(lines[0]) && mostly(lines, ROW),
  setsAside(fileName) {
    const { name, ext } = posix.parse(fileName);
    const parts = [`${name}_train${ext}`, `${name}_test${ext}`];
    return setAside(parts, `repeats the posts of ${fileName}`);
  },
  read(reading) {
    return reading.eachLine((line) => {
      // Quotes inside a field are not escaped, so this is no CSV.
      const text = line.trim();
      const end = text.length - (text.endsWith(";") ? 2 : 1);
      const fields = splitAt(text.slice(1, end), '";"');
      if (fields.length < 4 || text[0] !== '"' || text[end] !== '"') {
        throw new MalformedRow('the row is not "user";"resource";"seconds";"tag,tag".');
      }
      const [user, resource, time, tags] = fields;
      return reading.records.post(user, resource, splitAt(tags, ","), reading.times.read(time));
    });
  },
};
