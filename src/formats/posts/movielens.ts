import { Numbering } from "../../basics/off-heap/numbering.ts";
import { setAside, type Format } from "../format.ts";
import { EVENT_OPTIONS } from "../read-options.ts";
import type { Reading } from "../reading/reading.ts";
import { MalformedRow } from "../reading/rows.ts";
import { mostly, type Sample } from "../reading/sample.ts";
import { eachRow, textAt } from "../tables/cells.ts";
import { columnsOf, requireColumn, tableOf } from "../tables/columns.ts";
import { plainHeader } from "../tables/roles.ts";
import { withWholeIds } from "../tables/whole-ids.ts";
import { postTableOptions, readPostTable } from "./post-table.ts";

/** Only the tag can hold colons, so it is whatever lies between the other fields. */
const DAT_TAG = /^(\d+)::(\d+)::(.*)::(\d+)\s*$/s;
const DAT_RATING = /^\d+::\d+::[0-5](?:\.[05])?::\d+\s*$/;
const DAT_MOVIE = /^(\d+)::(.*)::[^:]*$/s;

const TAG_HEADERS = ["userid", "movieid", "tag", "timestamp"];

const OTHER_FILES = [
  "ratings.csv",
  "ratings.dat",
  "links.csv",
  "genome-scores.csv",
  "genome-tags.csv",
];

/** GroupLens' `tags.csv` with `movies.csv`, or the older `tags.dat` with `movies.dat`. */
export const movielens: Format = {
  name: "movielens",
  readsTables: true,
  recognises(sample) {
    const headers = sample.table?.columns.map(plainHeader) ?? [];
    // A table that has titles of its own needs no movies.csv.
    const isTags = TAG_HEADERS.every((one) => headers.includes(one)) && !headers.includes("title");
    return isTags || isDat(sample);
  },
  takes: (sample) => (isDat(sample) ? EVENT_OPTIONS : postTableOptions(sample)),
  setsAside: () => [
    ...setAside(["movies.csv", "movies.dat"], "holds titles for another file"),
    ...setAside(OTHER_FILES, "holds no posts"),
  ],
  async read(reading) {
    const isOld = isDat(reading.sample) || !reading.sample.table;
    const movies = await reading.surroundings.companion(isOld ? "movies.dat" : "movies.csv");
    const tagged = new Numbering();
    if (movies) reading.records.taggedResources = tagged;
    await (isOld ? readDatTags(reading) : readPostTable(reading));
    if (movies) await (isOld ? readDatMovies(movies, tagged) : readCsvMovies(movies, tagged));
  },
};

/** `ratings.dat` has the same shape, with a number of stars for a tag. */
function isDat({ lines }: Sample): boolean {
  return mostly(lines, DAT_TAG) && !lines.every((line) => DAT_RATING.test(line));
}

function readDatTags(reading: Reading): Promise<void> {
  return reading.eachLine((line) => {
    const match = DAT_TAG.exec(line);
    if (!match) throw new MalformedRow("the row is not user::movie::tag::seconds.");
    return reading.records.post(match[1], match[2], [match[3]], reading.times.read(match[4]));
  });
}

function readDatMovies(movies: Reading, tagged: Numbering): Promise<void> {
  return movies.eachLine((line) => {
    const match = DAT_MOVIE.exec(line);
    if (!match) throw new MalformedRow("the row is not movie::title::genres.");
    const [, key, title] = match;
    return tagged.has(key) ? movies.records.resource(key, { title }) : "resource not tagged";
  });
}

function readCsvMovies(movies: Reading, tagged: Numbering): Promise<void> {
  const columns = columnsOf(movies.sample);
  const resource = requireColumn(movies, columns.resource, "resource");
  const title = requireColumn(movies, columns.title, "title");
  return eachRow(movies, withWholeIds(tableOf(movies), [resource]), (row) => {
    const key = textAt(row, resource).trim();
    if (!tagged.has(key)) return "resource not tagged";
    return movies.records.resource(key, { title: textAt(row, title) });
  });
}
