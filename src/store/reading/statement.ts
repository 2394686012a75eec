import type { Database } from "../database.ts";
import type { Dataset } from "../datasets.ts";
import { tableOf, type PartitionedTable } from "../partitions/table-of.ts";
import { preparedName } from "../prepared-statements.ts";

/** A plan that is made without seeing a list assumes a short one. */
const MAX_PREPARED_LIST = 16;

/** The database to read from, and the signal that cancels the read. */
export interface Reader {
  readonly database: Database;
  readonly signal: AbortSignal;
}

/** Collects the parameters of one statement about one data set, while its text is put together. */
export class Statement {
  readonly dataset: Dataset;
  readonly values: unknown[] = [];
  /** How many conditions its filters have so far, and how many entries their lists. */
  conditions = 0;
  listEntries = 0;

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
}

/**
 * Runs a prepared statement in the reader's turn. Its text is written only then, since a filter can
 * be long.
 */
export function readRows<Row extends object>(
  { database, signal }: Reader,
  dataset: Dataset,
  write: (statement: Statement) => string,
): Promise<Row[]> {
  return database.read(signal, async (client) => {
    const statement = new Statement(dataset);
    const [text, { values }] = [write(statement), statement];
    const name = values.some(isLongList) ? undefined : preparedName(client, text);
    return (await client.query<Row>({ name, text, values })).rows;
  });
}

function isLongList(value: unknown): boolean {
  return Array.isArray(value) && value.length > MAX_PREPARED_LIST;
}
