import { Numbering } from "../../basics/off-heap/numbering.ts";
import { setAside, type Format } from "../format.ts";
import { secondsOfDay, startOfDay } from "../reading/calendar.ts";
import type { Reading } from "../reading/reading.ts";
import { MalformedRow, quoted } from "../reading/rows.ts";
import { badFile } from "../reading/source-file.ts";
import type { Row, Table } from "../reading/table.ts";
import { eachRow, textAt } from "../tables/cells.ts";
import { plainHeader } from "../tables/columns.ts";
import { readItems, readTagNames } from "./hetrec-names.ts";

const TIME_PARTS = ["year", "month", "day", "hour", "minute", "second"];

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
  recognises: ({ table }) => layoutOf(table) !== undefined,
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
    const { table } = reading.sample;
    const layout = layoutOf(table);
    if (!table || !layout) {
      throw badFile(reading.file, "the header is not userID, an item's ID, tagID and a time.");
    }
    const { kind, user, item, tagId, timestamp, parts } = layout;
    const tags = await reading.surroundings.companion("tags.dat");
    if (!tags)
      throw badFile(reading.file, "its tags are named in tags.dat, which is not beside it.");
    const tagWithId = await readTagNames(tags);
    const { name, encoding } = ITEM_FILES[kind];
    const items = await reading.surroundings.companion(name);
    const tagged = new Numbering();
    if (items) reading.records.taggedResources = tagged;
    reading.times.unit ??= "MILLISECONDS";

    await eachRow(reading, table, (row) => {
      const tag = tagWithId(textAt(row, tagId).trim());
      if (tag === undefined) {
        throw new MalformedRow(`tags.dat has no tag with the id ${quoted(textAt(row, tagId))}.`);
      }
      const time =
        timestamp < 0
          ? timeOfParts(reading, row, parts)
          : reading.times.read(textAt(row, timestamp));
      return reading.records.post(textAt(row, user), textAt(row, item), [tag], time);
    });
    if (items) await readItems(items, encoding, tagged);
  },
};

/** Where each column is, or −1. They go by name, since a file saved again may have another order. */
interface Layout {
  readonly kind: string;
  readonly user: number;
  readonly item: number;
  readonly tagId: number;
  readonly timestamp: number;
  readonly parts: readonly number[];
}

function layoutOf(table: Table | undefined): Layout | undefined {
  const headers =
    table?.columns.map((column) => plainHeader(column).replace(/^date(?=.)/, "")) ?? [];
  const at = (header: string): number => headers.indexOf(header);
  const kind = Object.keys(ITEM_FILES).find((item) => at(`${item}id`) >= 0);
  const [user, tagId, timestamp] = ["userid", "tagid", "timestamp"].map(at);
  // A table that has the tags' names beside their ids needs no tags.dat.
  const hasNames = at("tag") >= 0 || at("tagvalue") >= 0 || at("tagname") >= 0;
  if (!kind || user < 0 || tagId < 0 || hasNames || (timestamp < 0 && at("day") < 0))
    return undefined;
  return { kind, user, item: at(`${kind}id`), tagId, timestamp, parts: TIME_PARTS.map(at) };
}

/** Day, month and year, and in two of the data sets hour, minute and second. */
function timeOfParts({ times }: Reading, row: Row, parts: readonly number[]): number {
  const part = (index: number): number => (parts[index] < 0 ? 0 : Number(row[parts[index]]));
  const time = startOfDay(part(0), part(1), part(2)) + secondsOfDay(part(3), part(4), part(5));
  if (Number.isInteger(time) && parts[0] >= 0) return times.fromLocal(time);
  const given = [2, 1, 0, 3, 4, 5].flatMap((index) =>
    parts[index] < 0 ? [] : textAt(row, parts[index]),
  );
  throw new MalformedRow(`${quoted(given.join(" "))} is not a day, month and year.`);
}
