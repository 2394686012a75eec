import { Numbering, UNNUMBERED } from "../../basics/off-heap/numbering.ts";
import { Texts } from "../../basics/off-heap/texts.ts";
import type { Reading } from "../reading/reading.ts";
import { MalformedRow, quoted } from "../reading/rows.ts";
import type { Sample } from "../reading/sample.ts";
import type { Row, Table } from "../reading/table.ts";
import { filledCells } from "../tables/cell-kinds.ts";
import { eachRow, textAt } from "../tables/cells.ts";
import { columnsOf, positionOf } from "../tables/columns.ts";
import { insideOfList, isEmptyOrQuoted } from "../tables/printed-lists.ts";
import { plainHeader } from "../tables/roles.ts";
import { tagLists } from "../tables/tag-lists.ts";
import { withoutPoint } from "../tables/whole-ids.ts";
import { readTagNames } from "./hetrec-names.ts";

/** The columns with one tag in each cell, and those with a list. */
export interface TagColumns {
  readonly tag: readonly number[];
  readonly tags: readonly number[];
}

type TagNames = (id: string) => string | undefined;

export function tagColumnsOf(sample: Sample, table: Table): TagColumns {
  const given = (role: "tag" | "tags"): number[] =>
    [sample.options.columns?.[role] ?? []].flat().map((name) => positionOf(name, table.columns));
  if (given("tag").length + given("tags").length > 0)
    return { tag: given("tag"), tags: given("tags") };

  const { tag, tags } = columnsOf(sample);
  const stems = table.columns.map((header) => plainHeader(header).replace(/\d{1,3}$/, ""));
  // Beside a column of tags, one called `label` or `tagId` holds something else.
  if (tags !== undefined && (tag === undefined || stems[tag] !== "tag"))
    return { tag: [], tags: [tags] };
  // A spreadsheet may have `Tag 1`, `Tag 2` and so on.
  const alike = [...stems.keys()].filter((at) => tag !== undefined && stems[at] === stems[tag]);
  return { tag: alike, tags: [] };
}

/** Reads all of a row's tags. `usualSeparator` is that of the program that wrote the table. */
export async function tagReader(
  reading: Reading,
  table: Table,
  { tag, tags }: TagColumns,
  usualSeparator: string | undefined,
): Promise<(row: Row) => string[]> {
  const readers: ((row: Row) => string[])[] = [];
  for (const column of tag) {
    const isList = reading.options.tagSeparator !== undefined || holdsLists(table, column);
    readers.push(
      isList ? await tagLists(reading, table, column) : await oneTag(reading, table, column),
    );
  }
  for (const column of tags) readers.push(await tagLists(reading, table, column, usualSeparator));
  return readers.length === 1 ? readers[0] : (row) => readers.flatMap((read) => read(row));
}

/** Whatever its header says, a column of nothing but `["a", "b"]` has no single tags. */
function holdsLists({ firstRows }: Table, column: number): boolean {
  const insides = filledCells(firstRows, column).map(insideOfList);
  const isList = (inside: string): boolean =>
    inside !== "" && (isEmptyOrQuoted(inside) || inside.includes(","));
  return insides.every((inside) => inside !== undefined) && insides.some(isList);
}

async function oneTag(
  reading: Reading,
  table: Table,
  column: number,
): Promise<(row: Row) => string[]> {
  const names = await namesBeside(reading, table, column);
  if (!names) return (row) => [textAt(row, column)];
  return (row) => {
    const id = withoutPoint(textAt(row, column).trim());
    const tag = id && names(id);
    if (tag === undefined) throw new MalformedRow(`no tag has the id ${quoted(id)}.`);
    return [tag];
  };
}

/** Where the tags are numbers, a file beside the table may have their names. */
async function namesBeside(
  { surroundings, options }: Reading,
  table: Table,
  column: number,
): Promise<TagNames | undefined> {
  const cells = filledCells(table.firstRows, column);
  const areIds = cells.length > 0 && cells.every((cell) => /^\d+$/.test(withoutPoint(cell)));
  if (!areIds || options.format === "table") return undefined;
  const dat = await surroundings.companion("tags.dat");
  if (dat && /^\d+\t/.test(dat.sample.lines.at(-1) ?? "")) return readTagNames(dat);
  if (!plainHeader(table.columns[column]).endsWith("id")) return undefined;
  const csv =
    (await surroundings.companion("tags.csv")) ?? (await surroundings.companion("tags.tsv"));
  return csv && readNameTable(csv);
}

async function readNameTable(reading: Reading): Promise<TagNames | undefined> {
  const { table } = reading.sample;
  const headers = table?.columns.map(plainHeader) ?? [];
  const id = headers.findIndex((name) => /^(?:tag)?id$/.test(name));
  const name = headers.findIndex((name) => /^(?:tag|label|(?:tag)?(?:name|value))$/.test(name));
  if (!table || id < 0 || name < 0) return undefined;
  const [ids, names] = [new Numbering(), new Texts()];
  await eachRow(reading, table, (row) => {
    names.set(ids.add(withoutPoint(textAt(row, id).trim())), textAt(row, name));
    return "kept";
  });
  return (text) => (ids.find(text) === UNNUMBERED ? undefined : names.at(ids.find(text)));
}
