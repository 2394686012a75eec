import type { Format } from "../format.ts";
import { AUTOMATIC_TAG_OF_DUMPS } from "../reading/record-sink.ts";
import { fieldsOf, withoutQuotes } from "../reading/rows.ts";
import { isDumpOf } from "./dump.ts";

const ROW = /^"?\d{4}-\d\d-\d\d[^\t]*\t[^\t]+\t[^\t]+\t[^\t]*\t?$/;

/** The PINTS crawls of Delicious and Flickr: time, user, resource and tag, separated by tabs. */
export const pints: Format = {
  name: "pints",
  recognises: (sample) => isDumpOf(sample, ROW),
  read(reading) {
    const { records, times } = reading;
    records.automaticTag = AUTOMATIC_TAG_OF_DUMPS;
    return reading.eachLine((line) => {
      const [time, user, resource, tag] = fieldsOf(withoutQuotes(line, "\t"), "\t", 4);
      return records.post(user, resource, [tag], times.read(time));
    });
  },
};
