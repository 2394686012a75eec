import type { PageKey } from "../../trails/page-key.ts";
import type { Format } from "../format.ts";
import { cleanName } from "../reading/clean-text.ts";
import type { Reading } from "../reading/reading.ts";
import { fieldsOf, withoutQuotes } from "../reading/rows.ts";
import { mostly, type Sample } from "../reading/sample.ts";
import type { Row } from "../reading/table.ts";
import type { Fate } from "../reading/tally.ts";
import { eachRow, textAt } from "../tables/cells.ts";
import { tableOf } from "../tables/columns.ts";
import { countOf, linkTypeOf } from "./request-rows.ts";

const ROW = /^[^\t]+\t[^\t]+\t"?(?:link|external|other|redlink)"?\t"?\d[\d.eE+]*"?\s*$/;

/** The headers of the four columns, in the order of today's files. Those of 2015 also have ids. */
const HEADERS = [/^prev(?!.*id$)/i, /^curr(?!.*id$)/i, /^type$/i, /^(?:n|count)$/i];
const UNUSED_HEADER = /^(?:(?:prev|curr)_id)?$/i;

/** Wikimedia's monthly file: previous page, page, type and count. */
export const clickstream: Format = {
  name: "clickstream",
  recognises: (sample) =>
    !sample.options.columns && (mostly(sample.lines, ROW) || namedPositions(sample) !== undefined),
  takes: () => [],
  read(reading) {
    const { table, lines } = reading.sample;
    const named = namedPositions(reading.sample);
    if (named && table?.layout !== "tab-separated") {
      const cellsOf = (row: Row): string[] => named.map((column) => textAt(row, column));
      return eachRow(reading, tableOf(reading), (row) => addPair(reading, cellsOf(row)));
    }
    // Wikimedia quotes nothing, so a quote belongs to the title.
    const fieldCount = (named && table?.columns.length) ?? HEADERS.length;
    return reading.eachLine((line) => {
      if (named && line === lines[0]) return "header";
      const fields = fieldsOf(withoutQuotes(line, "\t"), "\t", fieldCount);
      return addPair(reading, named?.map((column) => fields[column]) ?? fields);
    });
  },
};

/** Where the four columns stand, in a file that has a header. */
function namedPositions({ table }: Sample): number[] | undefined {
  const headers = table?.columns ?? [];
  const positions = HEADERS.map((pattern) => headers.findIndex((name) => pattern.test(name)));
  const hasOthers = headers.some(
    (name, at) => !positions.includes(at) && !UNUSED_HEADER.test(name),
  );
  return positions.includes(-1) || hasOthers ? undefined : positions;
}

function addPair({ records }: Reading, [previous, page, type, count]: readonly string[]): Fate {
  const request = {
    kind: "request",
    referer: previous.startsWith("other-") ? entryFrom(previous) : pageNamed(previous),
    target: pageNamed(page),
    linkType: linkTypeOf(type),
    count: countOf(count),
  } as const;
  return request.count === 0 ? "count of 0" : records.add(request);
}

/** `other-empty` stands for no referer. `other-search` and the like stand for other sites. */
function entryFrom(previous: string): "none" | "external" {
  return previous === "other-empty" ? "none" : "external";
}

function pageNamed(title: string): PageKey {
  return { type: "NAMED", name: cleanName("page name", title) };
}
