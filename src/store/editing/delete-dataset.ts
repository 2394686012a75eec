import { changeDataset, type DatasetChange } from "../change-dataset.ts";
import type { Database } from "../database.ts";
import { dropDeletedPartitions } from "../partitions/drop-partitions.ts";
import { isPartitioned } from "../partitions/table-of.ts";
import { DATASET_TABLES } from "./dataset-tables.ts";
import { forgetResults } from "./forget-results.ts";

/** Returns the name that it had. Its id is never reused, so no cache can mistake another for it. */
export async function deleteDataset(
  database: Database,
  name: string,
  signal: AbortSignal,
): Promise<string> {
  const deleted = await changeDataset(database, name, "existing", deleteRows, signal);
  await dropDeletedPartitions(database.pool);
  return deleted;
}

async function deleteRows(change: DatasetChange): Promise<string> {
  const { client, dataset } = change;
  await client.query("DELETE FROM datasets WHERE id = $1", [dataset.id]);
  await forgetResults(change);
  for (const table of Object.keys(DATASET_TABLES)) {
    if (isPartitioned(table)) continue;
    await client.query(`DELETE FROM ${table} WHERE dataset_id = $1`, [dataset.id]);
  }
  return dataset.name;
}
