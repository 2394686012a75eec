import type { PageKey } from "../../trails/page-key.ts";
import type { Format } from "../format.ts";
import { cleanName } from "../reading/clean-text.ts";
import type { Reading } from "../reading/reading.ts";
import { fieldsOf } from "../reading/rows.ts";
import { mostly, type Sample } from "../reading/sample.ts";
import type { Row } from "../reading/table.ts";
import type { Fate } from "../reading/tally.ts";
import { eachRow, textAt } from "../tables/cells.ts";
import { tableOf } from "../tables/columns.ts";
import { countOf, linkTypeOf } from "./request-rows.ts";

const ROW = /^[^\t]+\t[^\t]+\t(?:link|external|other|redlink)\t\d+\s*$/;
const HEADER = /^prev\w*\tcurr\w*\ttype\t(?:n|count)\s*$/i;

/** Wikimedia's monthly file: previous page, page, type and count. It has no quoting. */
export const clickstream: Format = {
  name: "clickstream",
  recognises: (sample) =>
    !sample.options.columns && (mostly(sample.lines, ROW) || isResaved(sample)),
  takes: () => [],
  read(reading) {
    if (isResaved(reading.sample)) {
      const cellsOf = (row: Row): string[] => [0, 1, 2, 3].map((column) => textAt(row, column));
      return eachRow(reading, tableOf(reading), (row) => addPair(reading, cellsOf(row)));
    }
    return reading.eachLine((line) =>
      line.startsWith("prev") && HEADER.test(line)
        ? "header"
        : addPair(reading, fieldsOf(line, "\t", 4)),
    );
  },
};

/** The same columns as a data frame saves them, such as in CSV or Parquet. */
function isResaved({ table, lines }: Sample): boolean {
  return HEADER.test(table?.columns.join("\t") ?? "") && !mostly(lines, ROW);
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
