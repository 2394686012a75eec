import type pg from "pg";
import type { Queryable } from "../datasets.ts";
import { transaction } from "../transaction.ts";
import { fillPartitions } from "./fill-partitions.ts";
import { PARTITIONED_TABLES, type PartitionedTable } from "./table-of.ts";

/**
 * Completes the migration to partitions. Each data set moves in a transaction of its own, since one
 * for all could need more locks than a server has. If it is interrupted, the next start goes on.
 */
export async function moveUnpartitionedRows(pool: pg.Pool): Promise<void> {
  let lastMoved = 0;
  while ((await tablesToMove(pool)).length > 0) {
    await transaction(pool, async (client) => {
      // Processes that start together take turns.
      await client.query("LOCK datasets IN EXCLUSIVE MODE");
      const tables = await tablesToMove(client);
      if (tables.length === 0) return;
      const { rows } = await client.query<{ id: number }>(
        "SELECT id FROM datasets WHERE partitions = '{}' AND id > $1 ORDER BY id LIMIT 1",
        [lastMoved],
      );
      if (rows.length === 0) {
        await client.query(`DROP TABLE ${tables.map(old).join()}`);
        return;
      }
      const id = (lastMoved = rows[0].id);
      await fillPartitions(
        client,
        id,
        tables.map((table) => [table, `SELECT * FROM ${old(table)} WHERE dataset_id = ${id}`]),
      );
    });
  }
}

const old = (table: string): string => `unpartitioned_${table}`;

async function tablesToMove(client: Queryable): Promise<PartitionedTable[]> {
  const { rows } = await client.query<{ name: string }>(
    "SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema() AND tablename = ANY($1)",
    [PARTITIONED_TABLES.map(old)],
  );
  return PARTITIONED_TABLES.filter((table) => rows.some(({ name }) => name === old(table)));
}
