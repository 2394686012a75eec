import { normalizeName } from "../../folksonomy/normalize-name.ts";
import { writeMatrixName } from "../../trails/hypotheses/write-hypothesis.ts";
import { LINK_GRAPH } from "../../trails/matrices.ts";
import type { PageKey } from "../../trails/page-key.ts";
import type { Format } from "../format.ts";
import type { Reading } from "../reading/reading.ts";
import { MalformedRow, quoted } from "../reading/rows.ts";
import type { Sample } from "../reading/sample.ts";
import { badFile, isPart, stemOf } from "../reading/source-file.ts";
import type { Table } from "../reading/table.ts";
import { MAX_BYTES } from "../storable.ts";
import { eachRow, textAt } from "../tables/cells.ts";
import { columnsOf, noteColumns, requireColumn, tableOf } from "../tables/columns.ts";
import { clientColumns } from "./client-cells.ts";
import { namedPage } from "./named-page.ts";
import { isAddress, Site } from "./site.ts";

const WEIGHT = /^(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
/** A weight such as 1,234 could mean 1234 or 1.234, and so is refused. */
const AMBIGUOUS_COMMA = /^[1-9]\d{0,2},\d{3}$/;

const RECENT_PAGES = 4_096;

/** Columns for source, target and optionally weight. It becomes a named hypothesis. */
export const beliefMatrix: Format = {
  name: "beliefs",
  readsTables: true,
  isSupplement: true,
  recognises(sample) {
    const { referer, target, weight, count, user, time, session, status } = columnsOf(sample);
    if (referer === undefined || target === undefined) return false;
    if (isCounted(sample) || (sample.table && hasClients(sample.table, referer, target)))
      return false;
    const isCalledReferer = /^refer/i.test(sample.table?.columns[referer] ?? "");
    return (
      (user ?? time ?? session ?? status) === undefined &&
      ((weight ?? count) !== undefined || !isCalledReferer)
    );
  },
  takes: () => ["columns", "hypothesis"],
  read(reading) {
    const table = tableOf(reading);
    const found = columnsOf(reading.sample);
    const weight = found.weight ?? found.count;
    const source = requireColumn(reading, found.referer, "referer");
    const target = requireColumn(reading, found.target, "target");
    const matrix = matrixName(reading);
    reading.usedColumns = noteColumns(reading, table, { referer: source, target, weight });
    reading.tally.settings.set("hypothesis", writeMatrixName(matrix));
    const pageIn = pageReader(new Site(reading.surroundings.site, reading.options.routes));
    const isOneOfSeveral = isPart(reading.file) || reading.options.hypothesis !== undefined;

    return eachRow(reading, table, (row) => {
      const [from, to] = [pageIn(textAt(row, source)), pageIn(textAt(row, target))];
      if (!from || !to) return "an asset or an excluded path";
      return reading.records.add({
        kind: "belief",
        matrix,
        source: from,
        target: to,
        weight: weight === undefined ? 1 : weightOf(textAt(row, weight).trim()),
        isPart: isOneOfSeveral,
      });
    });
  },
};

/** Gives false for an asset or an excluded path. A matrix names each page in many rows. */
function pageReader(site: Site): (cell: string) => PageKey | false {
  const recent = new Map<string, PageKey | false>();
  return (cell) => {
    let page = recent.get(cell);
    if (page === undefined) {
      page = !site.isNeverPage(cell.trim()) && requirePage(site, cell.trim());
      if (recent.size === RECENT_PAGES) recent.clear();
      recent.set(cell, page);
    }
    return page;
  };
}

/** A column of clients makes the rows requests. The states themselves may be addresses. */
function hasClients(table: Table, source: number, target: number): boolean {
  return clientColumns(table).some((column) => column !== source && column !== target);
}

/** Counts are observed transitions, unless the file is said to be a hypothesis or the link graph. */
function isCounted(sample: Sample): boolean {
  const { weight, count } = columnsOf(sample);
  const { hypothesis, columns } = sample.options;
  if (columns?.count !== undefined) return true;
  return (
    count !== undefined &&
    weight === undefined &&
    hypothesis === undefined &&
    stemOf(sample.file) !== LINK_GRAPH
  );
}

export function matrixName({ options, file }: Reading, usual: string = stemOf(file)): string {
  const name = normalizeName(options.hypothesis ?? usual);
  const limit = MAX_BYTES["matrix name"];
  if (/^[^"\p{C}]+$/u.test(name) && Buffer.byteLength(name) <= limit) return name;
  const fix = `Give one of up to ${limit} bytes, with no quotes, with --hypothesis.`;
  throw badFile(file, `${quoted(name)} cannot be the name of a hypothesis. ${fix}`);
}

/** The page that a cell gives by its address or its name. */
export function requirePage(site: Site, text: string): PageKey {
  const page = isAddress(text) ? site.pageAt(text) : namedPage(text);
  if (typeof page === "object") return page;
  const fix = page ? "Give the site's own routes with --route." : "Name its host with --site.";
  throw new MalformedRow(`${quoted(text.split("?", 1)[0])} is not a page of the site. ${fix}`);
}

function weightOf(text: string): number {
  const number = AMBIGUOUS_COMMA.test(text) ? text : text.replace(",", ".");
  if (WEIGHT.test(number) && Number.isFinite(+number)) return +number;
  throw new MalformedRow(`the weight ${quoted(text)} is not a number from 0 up, such as 1234.5.`);
}
