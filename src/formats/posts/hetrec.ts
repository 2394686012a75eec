import { Numbering } from "../../basics/off-heap/numbering.ts";
import { setAside, type Format } from "../format.ts";
import { EVENT_OPTIONS } from "../read-options.ts";
import { MalformedRow, quoted } from "../reading/rows.ts";
import type { Sample } from "../reading/sample.ts";
import { badFile } from "../reading/source-file.ts";
import type { Table } from "../reading/table.ts";
import { filledCells, kindOfCells } from "../tables/cell-kinds.ts";
import { eachRow, textAt } from "../tables/cells.ts";
import { columnsOf, noteColumns, tableOf } from "../tables/columns.ts";
import { plainHeader } from "../tables/roles.ts";
import { timeColumn } from "../tables/time-column.ts";
import { timeColumnsOf, type TimeColumns } from "../tables/time-parts.ts";
import { withWholeIds } from "../tables/whole-ids.ts";
import { readItems, readTagNames } from "./hetrec-names.ts";

/** The file that describes the items of each of the three data sets. */
const ITEM_FILES: Record<string, { name: string; encoding: string }> = {
  artist: { name: "artists.dat", encoding: "utf-8" },
  bookmark: { name: "bookmarks.dat", encoding: "iso-8859-1" },
  movie: { name: "movies.dat", encoding: "iso-8859-1" },
};

const OTHER_FILES = (
  "user_artists user_friends user_contacts user_contacts-timestamps bookmark_tags movie_tags " +
  "user_ratedmovies user_ratedmovies-timestamps movie_actors movie_countries movie_directors " +
  "movie_genres movie_locations"
)
  .split(" ")
  .map((name) => `${name}.dat`);

/** HetRec 2011: `user_tagged*.dat` holds tag ids, whose names are in `tags.dat`. */
export const hetrec: Format = {
  name: "hetrec",
  recognises: (sample) => layoutOf(sample) !== undefined,
  takes: () => [...EVENT_OPTIONS, "columns"],
  setsAside(fileName) {
    const twin = fileName.replace("-timestamps", "");
    const names = ["tags.dat", ...Object.values(ITEM_FILES).map(({ name }) => name)];
    return [
      ...setAside(twin === fileName ? [] : [twin], `repeats the posts of ${fileName}`),
      ...setAside(names, "holds names for another file"),
      ...setAside(OTHER_FILES, "holds no posts"),
    ];
  },
  async read(reading) {
    const layout = layoutOf(reading.sample);
    if (!layout) throw badFile(reading.file, "the header is not userID, an item's ID and tagID.");
    const table = tableOf(reading);
    const { kind, user, item, tagId, time } = layout;
    if (time.length === 0 && table.columns.some((name) => /(?:day|month|year)$/i.test(name)))
      throw badFile(reading.file, "its times need three columns, called day, month and year.");
    reading.usedColumns = noteColumns(reading, table, { user, resource: item, tag: tagId, time });
    const tags = await reading.surroundings.companion("tags.dat");
    if (!tags) {
      const fix = "To store the ids as tags, use --format table.";
      throw badFile(reading.file, `its tags are named in tags.dat, which is not beside it. ${fix}`);
    }
    const tagWithId = await readTagNames(tags);
    const { name, encoding } = ITEM_FILES[kind];
    const items = await reading.surroundings.companion(name);
    const tagged = new Numbering();
    if (items) reading.records.taggedResources = tagged;
    if (isInMilliseconds(table, time)) reading.times.unit ??= "MILLISECONDS";
    const timeOf = await timeColumn(reading, table, time);

    await eachRow(reading, withWholeIds(table, [user, item, tagId]), (row) => {
      const tag = tagWithId(textAt(row, tagId).trim());
      if (tag === undefined) {
        throw new MalformedRow(`tags.dat has no tag with the id ${quoted(textAt(row, tagId))}.`);
      }
      return reading.records.post(textAt(row, user), textAt(row, item), [tag], timeOf(row));
    });
    if (items) await readItems(items, encoding, tagged);
  },
};

/** The published files count milliseconds, even near 1970. A copy may have been turned into seconds. */
function isInMilliseconds({ columns, firstRows }: Table, [column]: TimeColumns): boolean {
  if (plainHeader(columns[column] ?? "") !== "timestamp") return false;
  const cells = filledCells(firstRows, column);
  return 2 * cells.filter((cell) => /^\d{9,10}(?:\.\d+)?$/.test(cell)).length <= cells.length;
}

/** Where each column is. They go by name, since a file saved again may have another order. */
interface Layout {
  readonly kind: string;
  readonly user: number;
  readonly item: number;
  readonly tagId: number;
  readonly time: TimeColumns;
}

function layoutOf(sample: Sample): Layout | undefined {
  const { table } = sample;
  const { user, resource: item, tag: tagId, tags, time } = columnsOf(sample);
  if (!table || user === undefined || item === undefined || tagId === undefined) return undefined;
  const headers = table.columns.map(plainHeader);
  const kind = Object.keys(ITEM_FILES).find((name) => headers[item] === `${name}id`);
  // A table that has the tags' names beside their ids needs no tags.dat.
  if (!kind || headers[tagId] !== "tagid" || tags !== undefined) return undefined;
  // The time's column may have been renamed to anything.
  const renamed = headers.findIndex(
    (_, at) =>
      ![user, item, tagId].includes(at) && kindOfCells(filledCells(table.firstRows, at)) === "time",
  );
  const usual = timeColumnsOf(table, time);
  return { kind, user, item, tagId, time: usual.length > 0 || renamed < 0 ? usual : [renamed] };
}
