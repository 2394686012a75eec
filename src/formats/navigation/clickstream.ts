import type { PageKey } from "../../trails/page-key.ts";
import type { Format } from "../format.ts";
import { cleanName } from "../reading/clean-text.ts";
import { fieldsOf } from "../reading/rows.ts";
import { mostly } from "../reading/sample.ts";
import { countOf, linkTypeOf } from "./request-rows.ts";

const ROW = /^[^\t]+\t[^\t]+\t(?:link|external|other|redlink)\t\d+\s*$/;
const HEADER = /^prev\w*\tcurr\w*\ttype\t(?:n|count)\s*$/i;

/** Wikimedia's monthly file: previous page, page, type and count. It has no quoting. */
export const clickstream: Format = {
  name: "clickstream",
  recognises: ({ lines, options }) => !options.columns && mostly(lines, ROW),
  takes: () => [],
  read: (reading) =>
    reading.eachLine((line) => {
      if (line.startsWith("prev") && HEADER.test(line)) return "header";
      const [previous, page, type, count] = fieldsOf(line, "\t", 4);
      const request = {
        kind: "request",
        referer: previous.startsWith("other-") ? entryFrom(previous) : pageNamed(previous),
        target: pageNamed(page),
        linkType: linkTypeOf(type),
        count: countOf(count),
      } as const;
      return request.count === 0 ? "count of 0" : reading.records.add(request);
    }),
};

/** `other-empty` stands for no referer. `other-search` and the like stand for other sites. */
function entryFrom(previous: string): "none" | "external" {
  return previous === "other-empty" ? "none" : "external";
}

function pageNamed(title: string): PageKey {
  return { type: "NAMED", name: cleanName("page name", title) };
}
