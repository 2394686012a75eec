import { setAside, type Format } from "../format.ts";
import { secondsOfDay, startOfDay } from "../reading/calendar.ts";
import { linesOf } from "../reading/lines.ts";
import type { Reading } from "../reading/reading.ts";
import { MalformedRow, quoted, splitAt, wrongFieldCount } from "../reading/rows.ts";
import { badFile } from "../reading/source-file.ts";
import type { Fate } from "../reading/tally.ts";
import { plainHeader } from "../tables/columns.ts";
import { eachRow, textAt, type Row } from "../tables/table.ts";

const HEADER = /^userid,(artist|bookmark|movie)id,tagid,(?:timestamp$|(?:date)?day,)/;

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
  recognises: ({ table }) => HEADER.test(table?.columns.map(plainHeader).join() ?? ""),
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
    const kind = HEADER.exec(table?.columns.map(plainHeader).join() ?? "")?.[1];
    if (!table || !kind) {
      throw badFile(reading.file, "the header is not userID, an item's ID, tagID and a time.");
    }
    const tagNames = await readTagNames(reading);
    const tagged = (reading.records.taggedResources = new Set<string>());
    const hasTimestamps = plainHeader(table.columns[3]) === "timestamp";
    reading.times.unit ??= "MILLISECONDS";

    await eachRow(reading, table, (row) => {
      const tag = tagNames.get(textAt(row, 2).trim());
      if (tag === undefined) {
        throw new MalformedRow(`tags.dat has no tag with the id ${quoted(textAt(row, 2))}.`);
      }
      const time = hasTimestamps ? reading.times.read(textAt(row, 3)) : timeOfParts(reading, row);
      return reading.records.post(textAt(row, 0), textAt(row, 1), [tag], time);
    });

    const { name, encoding } = ITEM_FILES[kind];
    const items = await reading.surroundings.companion(name);
    if (items) await readItems(items, encoding, tagged);
  },
};

/** Day, month and year, and in two of the data sets hour, minute and second. */
function timeOfParts({ times }: Reading, row: Row): number {
  const part = (index: number): number => Number(row[index] ?? 0);
  const time = startOfDay(part(5), part(4), part(3)) + secondsOfDay(part(6), part(7), part(8));
  if (Number.isInteger(time)) return times.fromLocal(time);
  throw new MalformedRow(`${quoted(row.slice(3).join(" "))} is not a day, month and year.`);
}

async function readTagNames(reading: Reading): Promise<Map<string, string>> {
  const tags = await reading.surroundings.companion("tags.dat");
  if (!tags) throw badFile(reading.file, "its tags are named in tags.dat, which is not beside it.");
  const names = new Map<string, string>();
  await eachEntry(tags, "iso-8859-1", (fields) => {
    names.set(fields[0].trim(), fields.slice(1).join("\t"));
    return "kept";
  });
  return names;
}

function readItems(items: Reading, encoding: string, tagged: ReadonlySet<string>): Promise<void> {
  const header = splitAt(items.sample.lines[0] ?? "", "\t").map(plainHeader);
  const title = header.findIndex((name) => name === "name" || name === "title");
  const url = header.indexOf("url");
  return eachEntry(items, encoding, (fields) => {
    const key = fields[0].trim();
    if (!tagged.has(key)) return "resource not tagged";
    return items.records.resource(key, { title: fields[title], url: fields[url] });
  });
}

/** The rows below the header. Quotes are ordinary characters here, and some never close. */
function eachEntry(
  reading: Reading,
  encoding: string,
  interpret: (fields: string[]) => Fate,
): Promise<void> {
  const isEntry = (line: string): boolean => !/^(?:tag)?id\t/i.test(line);
  return reading.each(linesOf(reading.text(encoding), isEntry), (line) => {
    const fields = splitAt(line, "\t");
    if (fields.length < 2) throw wrongFieldCount(fields.length, 2);
    return interpret(fields);
  });
}
