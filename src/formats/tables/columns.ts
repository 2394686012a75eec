import { didYouMean } from "../../basics/did-you-mean.ts";
import { givenColumns, type ReadOptions } from "../read-options.ts";
import type { Reading } from "../reading/reading.ts";
import { quoted } from "../reading/rows.ts";
import type { Sample } from "../reading/sample.ts";
import { badFile } from "../reading/source-file.ts";
import type { Table } from "../reading/table.ts";
import { knownExportOf } from "./known-exports.ts";
import { HEADER_PATTERNS, plainHeader, ROLES, USUAL_HEADERS, type Role } from "./roles.ts";

/** The position of the column that plays each role. */
export type Columns = Partial<Record<Role, number>>;

/** The columns that the user named, and for the other roles those with a usual header. */
export function findColumns(headers: readonly string[], options: ReadOptions): Columns {
  const plain = headers.map(plainHeader);
  const columns: Columns = {};
  const taken = new Set<number>();
  for (const [role, given] of givenColumns(options)) {
    const position = positionOf(given, headers);
    if (position >= 0) columns[role as Role] ??= position;
    taken.add(position);
  }
  const known = knownExportOf(headers);
  for (const role of ROLES) {
    if (options.columns?.[role] !== undefined) continue;
    // Several people's exports may have been joined, with a column that says whose each row is.
    const candidates =
      known && (role !== "user" || known.roles.user)
        ? (known.roles[role]?.split(" ") ?? []).map((header) => plain.indexOf(header))
        : usualPositions(role, plain, options);
    const position = candidates.find((at) => at >= 0 && !taken.has(at));
    if (position === undefined) continue;
    columns[role] = position;
    taken.add(position);
  }
  return columns;
}

function usualPositions(role: Role, plain: readonly string[], options: ReadOptions): number[] {
  // In a list of works, the author wrote the work and did not tag it.
  const isOfWorks = ["title", "doi", "isbn"].some((header) => plain.includes(header));
  const mayBeAuthor = options.user === undefined && !isOfWorks;
  const usual = (USUAL_HEADERS.get(role) ?? []).filter((name) => mayBeAuthor || name !== "author");
  const positions = usual.map((header) => plain.indexOf(header));
  const pattern = HEADER_PATTERNS[role];
  return pattern ? [...positions, plain.findIndex((name) => pattern.test(name))] : positions;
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
  const given = givenColumns(options).find(([, name]) => positionOf(name, table.columns) < 0)?.[1];
  if (given === undefined) return undefined;
  return `there is no column ${quoted(given)}.${didYouMean(given, table.columns) || ` ${listColumns(table)}`}`;
}

export function requireColumn(reading: Reading, position: number | undefined, role: Role): number {
  if (position !== undefined) return position;
  const fix = `Name it with --columns ${role}=NAME. ${listColumns(tableOf(reading))}`;
  throw badFile(reading.file, `no column holds the ${role}. ${fix}`);
}

/** For each role that a format reads, its column or columns. */
export type UsedColumns = Partial<Record<Role, number | readonly number[]>>;

/**
 * Puts in the report which columns are read and which are not, and gives the former. A column that
 * the user named must be among them. `others` are read without having a role.
 */
export function noteColumns(
  { tally, options, file }: Reading,
  table: Table,
  used: UsedColumns,
  others: readonly number[] = [],
): Set<number> {
  const roles = Object.entries(used).flatMap(([role, at]) =>
    [at ?? []].flat().map((position) => ({ role, position })),
  );
  for (const [role, given] of givenColumns(options)) {
    if (roles.some(({ position }) => position === positionOf(given, table.columns))) continue;
    const fix = `Its roles are ${Object.keys(used).join(", ")}. For another kind of table, use --format.`;
    throw badFile(file, `--columns ${role}=${given} would have no effect on this table. ${fix}`);
  }
  const read = new Set([...roles.map(({ position }) => position), ...others]);
  const unread = table.columns
    .filter((_, position) => !read.has(position))
    .map((header) => header || "(unnamed)");
  tally.settings.set("layout", table.layout);
  tally.settings.set(
    "columns",
    roles.map(({ role, position }) => `${role}=${table.columns[position]}`).join(", "),
  );
  if (unread.length > 0) tally.settings.set("columns not read", unread.join(", "));
  return read;
}

export function listColumns({ columns }: Table): string {
  const more = columns.length > 20 ? " and more" : "";
  return `The columns are ${columns.slice(0, 20).map(quoted).join(", ")}${more}.`;
}

/** The position of a column that is given by its header or its number, or -1. */
export function positionOf(given: string, headers: readonly string[]): number {
  if (headers.includes(given)) return headers.indexOf(given);
  if (/^[1-9]\d*$/.test(given)) return +given <= headers.length ? +given - 1 : -1;
  return headers.map(plainHeader).indexOf(plainHeader(given));
}
