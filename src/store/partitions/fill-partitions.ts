import type pg from "pg";
import { NewPartitions } from "./new-partitions.ts";
import type { PartitionedTable } from "./table-of.ts";

/**
 * Gives a data set that has no partitions yet the rows of each table's query, which has all of the
 * table's columns in their order. A table for which it finds no row gets no partition.
 */
export async function fillPartitions(
  client: pg.ClientBase,
  id: number,
  queries: readonly (readonly [table: PartitionedTable, select: string])[],
): Promise<void> {
  const dataset = { id, partitions: [] };
  const partitions = new NewPartitions(client, dataset);
  for (const [table, select] of queries) {
    if ((await client.query(`${select} LIMIT 1`)).rowCount === 0) continue;
    await client.query(`INSERT INTO ${await partitions.toFill(table)} ${select}`);
  }
  await partitions.finish();
  await client.query("UPDATE datasets SET partitions = $2 WHERE id = $1", [id, dataset.partitions]);
}
