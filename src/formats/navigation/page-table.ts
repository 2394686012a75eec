import { LATITUDE, LONGITUDE, numberIn } from "../../trails/page-attributes.ts";
import type { Format } from "../format.ts";
import { MalformedRow, quoted } from "../reading/rows.ts";
import type { Sample } from "../reading/sample.ts";
import { badFile } from "../reading/source-file.ts";
import type { Table } from "../reading/table.ts";
import { cellText, eachRow, textAt } from "../tables/cells.ts";
import { columnsOf, noteColumns, positionOf, requireColumn, tableOf } from "../tables/columns.ts";
import { plainHeader } from "../tables/roles.ts";
import { cleanAttribute } from "../user-table.ts";
import { requirePage } from "./belief-matrix.ts";
import { clientColumns } from "./client-cells.ts";
import { Site } from "./site.ts";

const PAGE_HEADERS = ["page", "path", "article", "url", "name", "state"];

const DEGREES = new Map([
  [LATITUDE, [-90, 90]],
  [LONGITUDE, [-180, 360]],
]);

/** A page column and any attribute columns. A page in several rows has several values. */
export const pageTable: Format = {
  name: "pages",
  readsTables: true,
  isSupplement: true,
  recognises(sample) {
    const { table, options } = sample;
    if (options.columns?.page !== undefined) return true;
    if (!table || table.columns.length < 2 || options.columns?.target !== undefined) return false;
    const found = columnsOf(sample);
    const page = pageColumn(sample);
    if (page === undefined || isOfEvents(sample, table)) return false;
    const hasTags = (found.tag ?? found.tags) !== undefined;
    if (plainHeader(table.columns[page]) === "page") {
      return !hasTags || (found.resource ?? found.url) === undefined;
    }
    return !hasTags && found.latitude !== undefined && found.longitude !== undefined;
  },
  takes: () => ["columns"],
  read(reading) {
    const table = tableOf(reading);
    const page = requireColumn(reading, pageColumn(reading.sample), "page");
    const { latitude, longitude, simulated } = columnsOf(reading.sample);
    const nameOf = (header: string, at: number): string =>
      at === latitude ? LATITUDE : at === longitude ? LONGITUDE : header.trim().toLowerCase();
    const columns = table.columns
      .map((header, at) => ({ at, name: nameOf(header, at) }))
      .filter(({ at, name }) => at !== page && at !== simulated && name !== "");
    if (columns.length === 0) throw badFile(reading.file, "there is no column besides the page.");
    noteColumns(reading, table, { page, latitude, longitude }, [...table.columns.keys()]);
    reading.tally.settings.set("attributes", columns.map(({ name }) => name).join(", "));
    const site = new Site(reading.surroundings.site, reading.options.routes);

    return eachRow(reading, table, (row) => {
      const text = textAt(row, page).trim();
      if (site.isNeverPage(text)) return "an asset or an excluded path";
      const attributes = columns.flatMap(({ at, name }) =>
        [row[at]].flat().flatMap((cell) => attributeOf(name, cellText(cell))),
      );
      const key = requirePage(site, text);
      return reading.records.add({ kind: "page", page: key, attributes });
    });
  },
};

/** A page may have an author and a date. A row with any other user or time is a request or a post. */
function isOfEvents(sample: Sample, table: Table): boolean {
  const { columns } = table;
  if (clientColumns(table).length > 0) return true;
  const { user, time, referer, session, status, method, address } = columnsOf(sample);
  if ((referer ?? session ?? status ?? method ?? address ?? sample.options.user) !== undefined)
    return true;
  if (time !== undefined && /^(?:time|timestamp|ts|datetime)$/i.test(columns[time])) return true;
  return user !== undefined && !/^(?:author|owner)$/i.test(columns[user]);
}

function pageColumn({ table, options }: Sample): number | undefined {
  const headers = table?.columns.map(plainHeader) ?? [];
  const given = [options.columns?.page ?? []].flat().at(0);
  const positions =
    given === undefined
      ? PAGE_HEADERS.map((one) => headers.indexOf(one))
      : [positionOf(given, table?.columns ?? [])];
  return positions.find((position) => position >= 0);
}

/** Nothing for an empty cell. */
function attributeOf(header: string, cell: string): [name: string, value: string][] {
  const [name, value] = cleanAttribute(header, cell);
  if (value === null) return [];
  const range = DEGREES.get(name);
  if (!range) return [[name, value]];
  if (/^(?:NA|NaN|null)$/i.test(value)) return [];
  const degrees = value.replace(",", ".");
  if (numberIn(degrees) >= range[0] && numberIn(degrees) <= range[1]) return [[name, degrees]];
  throw new MalformedRow(
    `the ${name} ${quoted(value)} is not a number from ${range.join(" to ")}.`,
  );
}
