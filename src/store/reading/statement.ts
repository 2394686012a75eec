import type pg from "pg";
import type { Dataset } from "../datasets.ts";
import { tableOf, type PartitionedTable } from "../partitions/table-of.ts";
import { stopOnAbort } from "../stop-on-abort.ts";

/** A plan that is made without seeing a list assumes a short one. */
const MAX_PREPARED_LIST = 16;
/** A connection that has prepared this many statements is replaced, which frees them. */
export const MAX_PREPARED_STATEMENTS = 200;

/** Collects the parameters of one statement about one data set, while its text is put together. */
export class Statement {
  readonly dataset: Dataset;
  readonly values: unknown[] = [];
  /** How many conditions its filters have so far. */
  conditions = 0;

  constructor(dataset: Dataset) {
    this.dataset = dataset;
  }

  /** The placeholder for a value. No text of a user's enters a statement in any other way. */
  bind(value: unknown, type: string): string {
    return `$${this.values.push(value)}::${type}`;
  }

  /** A table as it stands after FROM or JOIN: the data set's partition, under the table's own name. */
  from(table: PartitionedTable, alias: string = table): string {
    return `${tableOf(this.dataset, table)} ${alias}`;
  }

  /** What `from` still needs to give only this data set's rows. A partition holds no others. */
  inDataset(table: PartitionedTable, alias: string = table): string {
    const { id, partitions } = this.dataset;
    return partitions.includes(table) ? "true" : `${alias}.dataset_id = ${id}`;
  }

  /** A table and the start of its condition. More conditions can follow with AND. */
  rowsOf(table: PartitionedTable): string {
    return `${this.from(table)} WHERE ${this.inDataset(table)}`;
  }

  /** Runs it as a prepared statement, which stops when the signal aborts. */
  async run<Row extends object>(pool: pg.Pool, text: string, signal: AbortSignal): Promise<Row[]> {
    const { values } = this;
    const client = await pool.connect();
    const names = preparedNames.get(client) ?? new Map<string, string>();
    preparedNames.set(client, names);
    const wasStopped = stopOnAbort(pool, client, signal);
    try {
      signal.throwIfAborted();
      const isWorthPreparing = !values.some(isLongList);
      if (isWorthPreparing && !names.has(text)) names.set(text, `read ${names.size}`);
      const name = isWorthPreparing ? names.get(text) : undefined;
      return (await client.query<Row>({ name, text, values })).rows;
    } catch (error) {
      signal.throwIfAborted();
      throw error;
    } finally {
      client.release(wasStopped() || names.size >= MAX_PREPARED_STATEMENTS);
    }
  }
}

const preparedNames = new WeakMap<pg.PoolClient, Map<string, string>>();

function isLongList(value: unknown): boolean {
  return Array.isArray(value) && value.length > MAX_PREPARED_LIST;
}
