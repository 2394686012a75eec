import type { Dataset } from "../datasets.ts";
import { isOneOf } from "./conditions.ts";
import { orderBy, sliceOf, type Candidates, type Slice } from "./keyset.ts";
import { readRows, type Reader, type Statement } from "./statement.ts";
import { selectList, type Row, type Table } from "./tables.ts";

/** Some rows of a table. There is one such list for each parent, whose id the SQL calls `parent`. */
export interface List<R extends Row = Row> {
  readonly dataset: Dataset;
  readonly table: Table<R>;
  readonly candidates: (statement: Statement) => Candidates;
}

/** The rows that have one of these values in a field, in no set order. */
export function findRows<R extends Row>(
  reader: Reader,
  dataset: Dataset,
  table: Table<R>,
  field: keyof R,
  values: readonly (number | string)[],
): Promise<R[]> {
  const isSought = isOneOf(table.fields[field] as string, field === "id" ? "int" : "text");
  return readRows(
    reader,
    dataset,
    (statement) => `SELECT ${selectList(statement, table)}
    FROM ${statement.rowsOf(table.name)} AND ${isSought(statement, values)}`,
  );
}

/** The same slice of each parent's list, in one statement. */
export async function readSlices<R extends Row>(
  reader: Reader,
  list: List<R>,
  slice: Slice,
  parents: readonly number[],
): Promise<R[][]> {
  const { name } = list.table;
  // The driver reads a page as one JSON value in a third of the time that it takes for rows and columns.
  const pages = await readRows<{ parent: number; rows: R[] }>(
    reader,
    list.dataset,
    (statement) => `SELECT parent, to_json(ARRAY(SELECT sliced FROM (
      SELECT ${selectList(statement, list.table)}
      FROM ${sliceOf(statement, name, list.candidates(statement), slice)} ${name}
      ORDER BY ${orderBy(name, slice)}) sliced)) AS rows
    FROM ${parentsOf(statement, parents)}`,
  );
  const slices = new Map(pages.map(({ parent, rows }) => [parent, rows]));
  return parents.map((parent) => slices.get(parent) as R[]);
}

/** The length of each parent's list, in one statement. */
export async function countRows(
  reader: Reader,
  list: List,
  parents: readonly number[],
): Promise<number[]> {
  const rows = await readRows<{ parent: number; count: number }>(
    reader,
    list.dataset,
    (statement) => {
      const { from, where } = list.candidates(statement);
      return `SELECT parent, count FROM ${parentsOf(statement, parents)},
    LATERAL (SELECT count(*)::int FROM ${from} WHERE ${where}) counted`;
    },
  );
  const counts = new Map(rows.map(({ parent, count }) => [parent, count]));
  return parents.map((parent) => counts.get(parent) as number);
}

function parentsOf(statement: Statement, parents: readonly number[]): string {
  // PostgreSQL keeps planning anew for an array that is shorter than it assumes.
  return parents.length === 1
    ? `(SELECT ${statement.bind(parents[0], "int")}) parents (parent)`
    : `unnest(${statement.bind([...new Set(parents)], "int[]")}) parents (parent)`;
}
