import type pg from "pg";
import type { Database } from "../database.ts";
import type { Dataset, Queryable } from "../datasets.ts";
import { transaction } from "../transaction.ts";

/** The version that the latest erasure made, or 0. What was computed before it must not be used. */
export async function erasedVersion(client: Queryable, datasetId: number): Promise<number> {
  const { rows } = await client.query<{ version: number }>(
    "SELECT version FROM erasures WHERE dataset_id = $1",
    [datasetId],
  );
  return rows[0]?.version ?? 0;
}

/**
 * Stores what was computed from `version` of a data set, unless the data set has since been deleted
 * or had a user erased. Says whether it did. Only those two wait for its lock, or make it wait.
 */
export function storeDerived(
  database: Database,
  { id }: Pick<Dataset, "id">,
  version: number,
  store: (client: pg.PoolClient) => Promise<unknown>,
): Promise<boolean> {
  return transaction(database.pool, async (client) => {
    const found = await client.query("SELECT FROM datasets WHERE id = $1 FOR KEY SHARE", [id]);
    if (found.rowCount === 0 || (await erasedVersion(client, id)) > version) return false;
    await store(client);
    return true;
  });
}
