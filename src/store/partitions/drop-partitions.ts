import type pg from "pg";
import { transaction } from "../transaction.ts";
import { PARTITIONED_TABLES } from "./table-of.ts";

/** Others queue behind a statement that waits for a lock, so it gives up soon. */
const BEGIN = "BEGIN; SET LOCAL lock_timeout = '100ms'";

/** By SQLSTATE: the lock was not granted, or another process has been quicker. */
const LEFT_FOR_LATER = ["55P03", "42P01"];

const EMPTIED = "deleted_";

const OF_DELETED_DATASETS = `
  SELECT array_agg(relname::text ORDER BY inhparent) AS partitions
  FROM pg_inherits JOIN pg_class ON pg_class.oid = inhrelid,
    LATERAL (SELECT substring(relname FROM '_(\\d+)$')::int AS dataset_id) named
  WHERE inhparent = ANY($1::regclass[]) AND dataset_id NOT IN (SELECT id FROM datasets)
  GROUP BY dataset_id`;

/**
 * Gives back the disk of deleted data sets. Partitions that somebody is still reading are left for
 * the next call, which comes with every deletion and every start.
 */
export async function dropDeletedPartitions(pool: pg.Pool): Promise<void> {
  const { rows } = await pool.query<{ partitions: string[] }>(OF_DELETED_DATASETS, [
    PARTITIONED_TABLES,
  ]);
  for (const { partitions } of rows) {
    if (await unlessLocked(pool, `DROP TABLE ${partitions.join()}`)) continue;
    if (partitions[0].startsWith(EMPTIED)) continue;
    // Dropping has to wait for every reader of the whole table, but emptying only for this data set's.
    // The partition is also renamed, so that a late reader gets an error and not an empty result.
    const renames = partitions.map((name) => `ALTER TABLE ${name} RENAME TO ${EMPTIED}${name}`);
    await unlessLocked(pool, `TRUNCATE ${partitions.join()}; ${renames.join(";")}`);
  }
}

async function unlessLocked(pool: pg.Pool, statements: string): Promise<boolean> {
  try {
    await transaction(pool, (client) => client.query(statements), BEGIN);
    return true;
  } catch (error) {
    if (LEFT_FOR_LATER.includes((error as pg.DatabaseError).code ?? "")) return false;
    throw error;
  }
}
