import type pg from "pg";
import type { CopyRows } from "../binary-copy.ts";
import {
  PARTITIONED_TABLES,
  tableOf,
  type Partitioned,
  type PartitionedTable,
} from "./table-of.ts";

/** Fewer rows than this are quick to index while others wait, and leave stored statistics about right. */
const FEW_ROWS = 5000;
const ROWS_QUICK_UNDER_ANY_PLAN = 100;

/** Autovacuum cannot see a write's rows, so a stored partition is analysed whenever they grow this much. */
const GROWTH_BETWEEN_ANALYSES = 8;

/** For each index of the whole table, the SQL that gives a partition its counterpart. */
const INDEXES = `
  SELECT CASE WHEN indisprimary
    THEN format('ALTER TABLE %s ADD %s', $2::text,
      (SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conindid = indexrelid AND contype = 'p'))
    ELSE regexp_replace(pg_get_indexdef(indexrelid), 'INDEX .*? USING', format('INDEX ON %s USING', $2::text))
    END AS sql
  FROM pg_index WHERE indrelid = $1::regclass ORDER BY indexrelid`;

/**
 * The partitions that one transaction makes for a data set. Each is filled as a bare table, and
 * indexed afterwards, which is several times faster. It joins the whole table only at the end,
 * because that takes a lock for which other new partitions wait until the commit.
 */
export class NewPartitions {
  private readonly client: pg.ClientBase;
  private readonly dataset: Partitioned;
  private readonly created = new Set<PartitionedTable>();
  private readonly unindexed = new Set<PartitionedTable>();
  private readonly copiedRows = new Map<PartitionedTable, number>();
  /** How many had been copied at the last analysis. */
  private readonly analyzedRows = new Map<PartitionedTable, number>();

  private isDatasetNew: boolean | undefined;

  constructor(client: pg.ClientBase, dataset: Partitioned) {
    this.client = client;
    this.dataset = dataset;
  }

  /** The name of the data set's partition, which is made now if it has none. */
  async toFill(table: PartitionedTable): Promise<string> {
    const { client, dataset } = this;
    if (dataset.partitions.includes(table)) return tableOf(dataset, table);
    dataset.partitions = PARTITIONED_TABLES.filter(
      (other) => other === table || dataset.partitions.includes(other),
    );
    const partition = tableOf(dataset, table);
    // With this check, attaching the partition later need not scan its rows.
    await client.query(
      `CREATE TABLE ${partition} (LIKE ${table} INCLUDING DEFAULTS, CHECK (dataset_id = ${dataset.id}))`,
    );
    this.created.add(table);
    this.unindexed.add(table);
    return partition;
  }

  async copy(table: PartitionedTable, rows: CopyRows): Promise<void> {
    if (rows.count === 0) return;
    const { dataset } = this;
    const partition = dataset.partitions.includes(table)
      ? tableOf(dataset, table)
      : await this.toFill(table);
    const freeze =
      this.created.has(table) && (this.isDatasetNew ??= await this.hasCreatedDataset());
    await rows.copyTo(this.client, partition, { freeze });
    this.copiedRows.set(table, (this.copiedRows.get(table) ?? 0) + rows.count);
    if (!this.unindexed.has(table) && this.hasGrown(table, GROWTH_BETWEEN_ANALYSES)) {
      await this.client.query(this.analysis(table));
    }
  }

  /** Makes a new partition ready for lookups. Later rows take longer to add. */
  async index(table: PartitionedTable): Promise<void> {
    if (!this.unindexed.delete(table)) return;
    const partition = tableOf(this.dataset, table);
    const { rows } = await this.client.query<{ sql: string }>(INDEXES, [table, partition]);
    const indexes = rows.map(({ sql }) => sql).join(";");
    await this.client.query(
      `SET LOCAL maintenance_work_mem = '256MB'; ${indexes}; ${this.analysis(table)}`,
    );
  }

  async finish(): Promise<void> {
    const { client, dataset, copiedRows } = this;
    // Attaching builds the indexes that are missing, which saves a small write many statements.
    for (const table of this.unindexed) {
      if ((copiedRows.get(table) ?? Infinity) > FEW_ROWS) await this.index(table);
    }
    const analyses = PARTITIONED_TABLES.filter((table) =>
      this.unindexed.has(table)
        ? (copiedRows.get(table) ?? 0) > ROWS_QUICK_UNDER_ANY_PLAN
        : this.hasGrown(table, 1),
    );
    // In one order for all transactions, so that none can wait for another in a circle.
    const attachments = PARTITIONED_TABLES.filter((table) => this.created.has(table)).map(
      (table) =>
        `ALTER TABLE ${table} ATTACH PARTITION ${tableOf(dataset, table)} FOR VALUES IN (${dataset.id})`,
    );
    const statements = [...analyses.map((table) => this.analysis(table)), ...attachments];
    if (statements.length > 0) await client.query(statements.join(";"));
  }

  private hasGrown(table: PartitionedTable, factor: number): boolean {
    const copied = this.copiedRows.get(table) ?? 0;
    return copied > Math.max(FEW_ROWS, factor * (this.analyzedRows.get(table) ?? 0));
  }

  /** Frozen rows are visible even to earlier transactions, so only a new data set's rows may be frozen. */
  private async hasCreatedDataset(): Promise<boolean> {
    const isOwnRow = "SELECT FROM datasets WHERE id = $1 AND age(xmin) = 0";
    return (await this.client.query(isOwnRow, [this.dataset.id])).rowCount === 1;
  }

  /** The SQL that brings a partition's statistics up to date. */
  private analysis(table: PartitionedTable): string {
    this.analyzedRows.set(table, this.copiedRows.get(table) ?? 0);
    return `SET LOCAL default_statistics_target = 30; ANALYZE (SKIP_LOCKED) ${tableOf(this.dataset, table)}`;
  }
}
