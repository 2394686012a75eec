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
 * Whether what was computed from `version` of a data set may be stored in this transaction: not if the
 * data set has since been deleted or had a user erased. The lock conflicts only with those two.
 */
export async function mayStoreDerived(
  client: Queryable,
  { id }: Pick<Dataset, "id">,
  version: number,
): Promise<boolean> {
  const found = await client.query("SELECT FROM datasets WHERE id = $1 FOR KEY SHARE", [id]);
  return found.rowCount === 1 && (await erasedVersion(client, id)) <= version;
}

/**
 * Stores something that can be computed again, such as a model, and returns whether it did. No job
 * records it.
 */
export function storeDerived(
  database: Database,
  dataset: Pick<Dataset, "id">,
  version: number,
  store: (client: pg.PoolClient) => Promise<unknown>,
): Promise<boolean> {
  return transaction(database.pool, async (client) => {
    const mayStore = await mayStoreDerived(client, dataset, version);
    if (mayStore) await store(client);
    return mayStore;
  });
}
