import { changeDataset } from "../change-dataset.ts";
import type { Database } from "../database.ts";
import { DATASET_TABLES } from "./dataset-tables.ts";
import { forgetResults } from "./forget-results.ts";

/** Returns the name that it had. Its id is never reused, so no cache can mistake another for it. */
export function deleteDataset(
  database: Database,
  name: string,
  signal: AbortSignal,
): Promise<string> {
  return changeDataset(
    database,
    name,
    "existing",
    async (change) => {
      const { client, dataset } = change;
      await client.query("DELETE FROM datasets WHERE id = $1", [dataset.id]);
      await forgetResults(change);
      for (const table of Object.keys(DATASET_TABLES)) {
        await client.query(`DELETE FROM ${table} WHERE dataset_id = $1`, [dataset.id]);
      }
      return dataset.name;
    },
    signal,
  );
}
