import type { EvaluationRun } from "../generated/prisma/client.ts";
import type { Database } from "./database.ts";
import { rereadDataset, type Dataset } from "./datasets.ts";

export type { EvaluationRun };

/** Plain SQL, since loading Prisma would take longer than a small experiment does. */
export async function saveRun(
  { pool }: Database,
  dataset: Dataset,
  { manifest, results }: Pick<EvaluationRun, "manifest" | "results">,
): Promise<EvaluationRun> {
  // The lock makes a deletion of the data set either wait for this row or come before it.
  const { rows } = await pool.query<EvaluationRun>(
    `INSERT INTO evaluation_runs (dataset_id, manifest, results)
     SELECT id, $2, $3 FROM datasets WHERE id = $1 FOR KEY SHARE
     RETURNING id, dataset_id AS "datasetId", created_at AS "createdAt", manifest, results`,
    [dataset.id, manifest, results],
  );
  if (rows.length === 0) await rereadDataset(pool, dataset);
  return rows[0];
}
