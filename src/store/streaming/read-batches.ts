import type { Queryable } from "../datasets.ts";
import type { PartitionedTable } from "../partitions/table-of.ts";
import type { Statement } from "../reading/statement.ts";

/** Few enough that a batch is garbage before the collector promotes it, which keeps memory flat. */
const IDS_PER_BATCH = 1024;

/**
 * SQL for the rows of a table that meet a condition, in the order of their ids, as one row for each
 * range of ids. The driver's work for each row would take longer than everything else.
 */
export function inBatches(
  statement: Statement,
  table: PartitionedTable,
  condition: string,
  aggregates: string,
): string {
  return `(SELECT batch, max(id) AS "lastId", ${aggregates}
    FROM (SELECT *, id / ${IDS_PER_BATCH} AS batch FROM ${statement.from(table)}
      WHERE ${condition} ORDER BY batch, id) ${table}
    GROUP BY batch ORDER BY batch) batch`;
}

/** Reads a statement's rows one by one. While one is being used, PostgreSQL makes the next. */
export async function* readBatches<Batch extends object>(
  client: Queryable,
  statement: Statement,
  select: string,
): AsyncGenerator<Batch & { lastId: number }> {
  await client.query(`DECLARE batches NO SCROLL CURSOR FOR ${select}`, statement.values);
  const fetch = (): Promise<{ rows: (Batch & { lastId: number })[] }> => {
    const fetching = client.query<Batch & { lastId: number }>("FETCH batches");
    // A failure is thrown by the next wait, if there is one.
    fetching.catch(() => {});
    return fetching;
  };
  for (let next = fetch(); ;) {
    const [batch] = (await next).rows;
    if (!batch) return;
    next = fetch();
    yield batch;
  }
}

/** Rows as one array for each column. The first holds their ids. */
export type Lookup<Columns extends unknown[]> = [
  ids: number[] | null,
  ...{ [Index in keyof Columns]: Columns[Index][] },
];

/** SQL for a `Lookup` of the rows whose ids are in an array. */
export function lookUp(
  statement: Statement,
  table: PartitionedTable,
  columns: string[],
  ids: string,
): string {
  const arrays = ["id", ...columns].map((column) => `array_agg(${column})`);
  return `(SELECT json_build_array(${arrays.join()})
    FROM ${statement.rowsOf(table)} AND id = ANY(${ids}))`;
}

/** What `make` gives for each row of a lookup, by id. */
export function byId<T>([ids]: Lookup<unknown[]>, make: (row: number) => T): (id: number) => T {
  const made = new Map<number, T>();
  ids?.forEach((id, row) => made.set(id, make(row)));
  return (id) => made.get(id) as T;
}
