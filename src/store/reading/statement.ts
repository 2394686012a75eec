import type pg from "pg";
import type { Dataset } from "../datasets.ts";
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

  /** The id is written out, so that a prepared plan fits the size of this data set. */
  inDataset(table: string): string {
    return `${table}.dataset_id = ${this.dataset.id}`;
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
