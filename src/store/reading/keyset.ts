import type { Statement } from "./statement.ts";
import type { SortKey } from "./tables.ts";

/** Ties are ordered by id in the same direction, and a null comes before every value. */
export interface Order {
  readonly key: SortKey | undefined;
  readonly isDescending: boolean;
}

/** A position in an order, which stays valid when its row is deleted. */
export interface Position {
  readonly value: string | number | null;
  readonly id: number;
}

export interface Slice extends Order {
  /** Both are left out of the slice. */
  readonly after: Position | undefined;
  readonly before: Position | undefined;
  readonly limit: number;
}

/** The rows to take a slice of, with the column that holds their ids. */
export interface Candidates {
  readonly from: string;
  readonly where: string;
  readonly idColumn: string;
}

/** A subquery for the slice, which an index on the key and id answers at any depth. */
export function sliceOf(
  statement: Statement,
  table: string,
  candidates: Candidates,
  slice: Slice,
): string {
  const { where, idColumn } = candidates;
  const { key, isDescending, limit } = slice;
  const column = key && `${table}.${key.column}`;
  const [lower, upper] = isDescending ? [slice.before, slice.after] : [slice.after, slice.before];

  const beyond = (operator: string, { value, id }: Position): string => {
    const boundId = statement.bind(id, "bigint");
    if (!key || value === null) return `${idColumn} ${operator} ${boundId}`;
    const bound = statement.bind(key.type === "timestamptz" ? new Date(value) : value, key.type);
    return `(${column}, ${idColumn}) ${operator} (${bound}, ${boundId})`;
  };
  const part = (condition: string, from?: Position, to?: Position): string => {
    const bounds = [condition, from && beyond(">", from), to && beyond("<", to)].filter(Boolean);
    const columns = column ? [column, idColumn] : [idColumn];
    return `(SELECT ${table}.* FROM ${candidates.from} WHERE ${where} AND ${bounds.join(" AND ")}
      ORDER BY ${columns.map((name) => `${name} ${isDescending ? "DESC" : "ASC"}`).join()}
      LIMIT ${limit})`;
  };
  if (key?.type !== "timestamptz") return part("true", lower, upper);

  // A comparison skips nulls, and the index has them at the other end, so they are read apart.
  const [isLowerNull, isUpperNull] = [lower?.value === null, upper?.value === null];
  const parts = [
    (!lower || isLowerNull) && part(`${column} IS NULL`, lower, isUpperNull ? upper : undefined),
    !isUpperNull && part(`${column} IS NOT NULL`, isLowerNull ? undefined : lower, upper),
  ].filter(Boolean);
  return `(SELECT * FROM (${parts.join(" UNION ALL ") || part("false")}) ${table}
    ORDER BY ${orderBy(table, slice)} LIMIT ${limit})`;
}

export function orderBy(table: string, { key, isDescending }: Order): string {
  const byId = `${table}.id ${isDescending ? "DESC" : "ASC"}`;
  if (!key) return byId;
  return `${table}.${key.column} ${isDescending ? "DESC NULLS LAST" : "NULLS FIRST"}, ${byId}`;
}
