import { Numbering } from "../../basics/off-heap/numbering.ts";
import { setAside, type Format } from "../format.ts";
import type { Reading } from "../reading/reading.ts";
import { AUTOMATIC_TAG_OF_DUMPS } from "../reading/record-sink.ts";
import { MalformedRow, quoted, survey, wrongFieldCount } from "../reading/rows.ts";
import type { Sample } from "../reading/sample.ts";
import { badFile } from "../reading/source-file.ts";
import type { Fate } from "../reading/tally.ts";
import { flagAt } from "../tables/cells.ts";
import { ContentKeys } from "./content-keys.ts";
import { isDumpOf } from "./dump.ts";
import { mysqlRows } from "./mysql-rows.ts";

const ASSIGNMENT = /^\d+\t.*\t\d+\t[12]\t\d{4}-\d\d-\d\d[^\t]*\t?$/;
/**
 * The same row after a spreadsheet saved it. It is refused, since its escapes can no longer be
 * trusted.
 */
const RESEPARATED = /^"?\d+"?([,;| \t]).{1,1000}\d"?\1 ?"?[12]"?\1 ?"?\d{4}-\d\d-\d\d/;

/** The tables of content types 1 and 2, and where their columns stand. */
const CONTENT_TABLES = [
  { name: "bookmark", columnCount: 6, key: 1, url: 2, title: 3, isPublication: false },
  { name: "bibtex", columnCount: 35, key: 28, url: 16, title: 31, isPublication: true },
];

type ContentTable = (typeof CONTENT_TABLES)[number];

interface Content {
  readonly table: ContentTable;
  readonly name: string;
  /** Both are absent if the file is. */
  readonly companion?: Reading;
  readonly keys?: ContentKeys;
}

/** BibSonomy's dumps and the ECML PKDD challenges' data: `tas` with `bookmark`, `bibtex`, `user`. */
export const bibsonomy: Format = {
  name: "bibsonomy",
  recognises: (sample) => isDumpOf(sample, ASSIGNMENT) || isReseparated(sample),
  setsAside(fileName) {
    const tables = CONTENT_TABLES.map(({ name }) => sibling(fileName, name));
    return [
      ...setAside([...tables, "user", "user_spam"], "describes the posts of another file"),
      ...setAside(["relation", "tagtagrelations", "tables.sql"], "holds no posts"),
    ];
  },
  async read(reading) {
    const { records, times, options, file } = reading;
    if (isReseparated(reading.sample)) {
      const problem =
        "its rows are not five unquoted fields separated by tabs, as in a BibSonomy dump. Import it as it " +
        "was downloaded, or if it is another table, use --columns user=1,tag=2,resource=3.";
      throw badFile(file, problem);
    }
    const spammers = await readSpammers(reading);
    const contents: Content[] = [];
    for (const table of CONTENT_TABLES) contents.push(await openContent(reading, table));
    const marked = new Numbering();
    records.automaticTag = AUTOMATIC_TAG_OF_DUMPS;

    await eachRecord(reading, 5, ([user, tag, content, type, time]) => {
      if (type !== "1" && type !== "2")
        throw new MalformedRow(`the type ${quoted(type)} is not 1 or 2.`);
      const { name, keys } = contents[+type - 1];
      if (!keys)
        throw badFile(file, `its resources are in the file "${name}", which is not beside it.`);
      const isSpammer = spammers ? spammers.has(user) : file.name.includes("_spam");
      if (isSpammer && !options.includeSpammers) return "spammer";
      const key = keys.keyOf(content);
      if (!key) return "no such resource";
      const fate = records.post(user, key, [tag], times.read(time));
      if (fate === "kept") keys.noteTagged(content);
      if (fate === "kept" && isSpammer && !marked.has(user)) {
        marked.add(user);
        records.user(user, new Map(), true);
      }
      return fate;
    });
    for (const { table, companion, keys } of contents) {
      if (companion && keys) await describe(companion, table, keys);
    }
  },
};

function isReseparated(sample: Sample): boolean {
  return !isDumpOf(sample, ASSIGNMENT) && isDumpOf(sample, RESEPARATED);
}

/** The 2008 challenge has `tas_spam` with `bookmark_spam` and `bibtex_spam`. */
function sibling(assignmentsName: string, table: string): string {
  return /tas/i.test(assignmentsName) ? assignmentsName.replace(/tas(?!.*tas)/i, table) : table;
}

async function readSpammers({ surroundings }: Reading): Promise<Numbering | undefined> {
  const users =
    (await surroundings.companion("user")) ?? (await surroundings.companion("user_spam"));
  if (!users) return undefined;
  const spammers = new Numbering();
  await eachRecord(users, 2, (fields) => {
    if (flagAt(fields, 1)) spammers.add(fields[0]);
    return "kept";
  });
  return spammers;
}

async function openContent({ file, surroundings }: Reading, table: ContentTable): Promise<Content> {
  const name = sibling(file.name, table.name);
  const companion = await surroundings.companion(name);
  if (!companion) return { table, name };
  const keys = new ContentKeys();
  await survey(mysqlRows(companion.text()), (fields) => {
    if (hasFields(fields, table.columnCount)) keys.set(fields[0], fields[table.key]);
    return false;
  });
  return { table, name, companion, keys };
}

function describe(reading: Reading, table: ContentTable, keys: ContentKeys): Promise<void> {
  const { columnCount, key, url, title, isPublication } = table;
  return eachRecord(reading, columnCount, (fields) => {
    if (!keys.isTagged(fields[key])) return "resource not tagged";
    return reading.records.resource(fields[key], {
      title: fields[title],
      url: fields[url],
      isPublication,
    });
  });
}

/** A separator at the end of a row does no harm. */
function hasFields(fields: readonly string[], count: number): boolean {
  return fields.length === count || (fields.length === count + 1 && fields[count] === "");
}

function eachRecord(
  reading: Reading,
  count: number,
  interpret: (fields: string[]) => Fate,
): Promise<void> {
  return reading.each(
    mysqlRows(reading.text()),
    (fields) => {
      if (!hasFields(fields, count)) throw wrongFieldCount(fields.length, count);
      // An id that a spreadsheet has changed would match none in the other files.
      if (!/^ *\d+ *$/.test(fields[0]))
        throw new MalformedRow(`the id ${quoted(fields[0])} is not a whole number.`);
      return interpret(fields);
    },
    (fields) => fields.join("\t"),
  );
}
