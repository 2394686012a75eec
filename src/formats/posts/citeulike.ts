import type { Format } from "../format.ts";
import { AUTOMATIC_TAG_OF_DUMPS } from "../reading/record-sink.ts";
import { splitAt, withoutQuotes, wrongFieldCount } from "../reading/rows.ts";
import { isDumpOf } from "./dump.ts";

const ROW = /^[^|]+\|[^|]+\|[" ]?\d{4}-\d\d-\d\d[ T]\d\d:[^|]+\|/;

/** CiteULike's "who posted what" dump: `article|user|time|tag`. */
export const citeulike: Format = {
  name: "citeulike",
  recognises: (sample) => isDumpOf(sample, ROW),
  read(reading) {
    const { records, times } = reading;
    records.automaticTag = AUTOMATIC_TAG_OF_DUMPS;
    return reading.eachLine((line) => {
      const fields = splitAt(withoutQuotes(line, "|"), "|");
      if (fields.length < 4) throw wrongFieldCount(fields.length, 4);
      const tag = fields.length === 4 ? fields[3] : fields.slice(3).join("|").replace(/\|$/, "");
      return records.post(fields[1], fields[0], [tag], times.read(fields[2]));
    });
  },
};
