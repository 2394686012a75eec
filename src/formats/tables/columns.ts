import { didYouMean } from "../../basics/did-you-mean.ts";
import type { ReadOptions } from "../read-options.ts";
import type { Reading } from "../reading/reading.ts";
import { quoted } from "../reading/rows.ts";
import type { Sample } from "../reading/sample.ts";
import { badFile } from "../reading/source-file.ts";
import type { Table } from "../reading/table.ts";

/** The usual headers for each role, the likeliest first, without case, spaces or punctuation. */
const HEADERS = {
  user: "user userid username uid usr remoteuser login visitor visitorid tagger player account member owner author",
  resource:
    "resource resourceid resourcekey item itemid movieid artistid bookmarkid articleid documentid " +
    "docid bookid photoid trackid videoid productid paperid questionid objectid movie artist " +
    "bookmark article document doc book photo track video product paper object res doi isbn",
  tag: "tag tagname tagvalue tagtext keyword hashtag label tagid",
  tags: "tags taglist tagnames keywords hashtags labels",
  time:
    "timestamp datetime time date postedat taggedat createdat created addedat added dateadded " +
    "timeadded creationdate posted ts epoch unixtime when",
  title: "title resourcetitle",
  url: "url href link uri resourceurl",
  description: "description abstract",
  posttitle: "posttitle",
  postdescription: "postdescription",
  publication: "publication ispublication",
  referer:
    "referer referrer httpreferer httpreferrer refererurl referrerurl source from src prev previous",
  target: "target to destination dest dst next request requesturi path page targeturl",
  session: "session sessionid visit visitid trail trailid",
  status: "status statuscode httpstatus",
  method: "method httpmethod requestmethod",
  weight: "weight belief probability count value",
  gender: "gender sex",
  spammer: "spammer isspammer spam spamflag",
  private: "private isprivate",
  shared: "shared public ispublic",
  simulated: "simulated",
  referertype: "referertype",
  targettype: "targettype",
};

export type Role = keyof typeof HEADERS;

export const ROLES = Object.keys(HEADERS) as Role[];

const USUAL_HEADERS = new Map(ROLES.map((role) => [role, HEADERS[role].split(" ")]));

/** The position of the column that plays each role. */
export type Columns = Partial<Record<Role, number>>;

/** NULs stay, so that UTF-16 with no byte order mark is not mistaken for a known header. */
export function plainHeader(header: string): string {
  return header.toLowerCase().replace(/[^\p{L}\p{N}\0]/gu, "");
}

export function findColumns(headers: readonly string[], options: ReadOptions): Columns {
  const plain = headers.map(plainHeader);
  const columns: Columns = {};
  for (const [role, given] of Object.entries(options.columns ?? {})) {
    const position = positionOf(given, headers);
    if (position >= 0) columns[role as Role] = position;
  }
  const isFree = (position: number): boolean =>
    position >= 0 && !Object.values(columns).includes(position);
  for (const [role, usual] of USUAL_HEADERS) {
    if (options.columns?.[role] !== undefined) continue;
    const candidates = usual.map((header) => plain.indexOf(header));
    if (role === "time")
      candidates.push(plain.findIndex((name) => /timestamp|^date|date$|^time(?!zone)/.test(name)));
    const position = candidates.find(isFree);
    if (position !== undefined) columns[role] = position;
  }
  return columns;
}

/** The roles of a sample's columns. A file that is no table has none. */
export function columnsOf({ table, options }: Sample): Columns {
  return table ? findColumns(table.columns, options) : {};
}

/** The table that a format was asked to read, once every column that the user named is found. */
export function tableOf({ sample, options, file }: Reading): Table {
  const { table } = sample;
  if (!table) throw badFile(file, "this is not a CSV, TSV, JSON or Parquet table.");
  const misnamed = misnamedColumn(table, options);
  if (misnamed) throw badFile(file, misnamed);
  return table;
}

/** What is wrong, if the user named a column that the table does not have. */
export function misnamedColumn(table: Table, options: ReadOptions): string | undefined {
  const given = Object.values(options.columns ?? {}).find(
    (name) => positionOf(name, table.columns) < 0,
  );
  if (given === undefined) return undefined;
  return `there is no column ${quoted(given)}.${didYouMean(given, table.columns) || ` ${listColumns(table)}`}`;
}

export function requireColumn(reading: Reading, position: number | undefined, role: Role): number {
  if (position !== undefined) return position;
  const fix = `Name it with --columns ${role}=NAME. ${listColumns(tableOf(reading))}`;
  throw badFile(reading.file, `no column holds the ${role}. ${fix}`);
}

/** Puts in the report which columns are read, and which are not. */
export function noteColumns({ tally }: Reading, table: Table, used: Columns): void {
  const roles = Object.entries(used).filter(([, position]) => position !== undefined);
  const unused = table.columns.filter((_, position) => !Object.values(used).includes(position));
  tally.settings.set("layout", table.layout);
  tally.settings.set(
    "columns",
    roles.map(([role, at]) => `${role}=${table.columns[at]}`).join(", "),
  );
  if (unused.length > 0) tally.settings.set("columns not read", unused.join(", "));
}

export function listColumns({ columns }: Table): string {
  const more = columns.length > 20 ? " and more" : "";
  return `The columns are ${columns.slice(0, 20).map(quoted).join(", ")}${more}.`;
}

function positionOf(given: string, headers: readonly string[]): number {
  if (headers.includes(given)) return headers.indexOf(given);
  if (/^[1-9]\d*$/.test(given)) return +given <= headers.length ? +given - 1 : -1;
  return headers.map(plainHeader).indexOf(plainHeader(given));
}
