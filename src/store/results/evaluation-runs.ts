import { FolkscopeError } from "../../basics/errors.ts";
import type { EvaluationRun } from "../../generated/prisma/client.ts";
import type { Database } from "../database.ts";
import type { Dataset } from "../datasets.ts";
import { mayStoreDerived } from "../editing/store-derived.ts";

export type { EvaluationRun };

/** Plain SQL, since loading Prisma would take longer than a small experiment does. */
export function saveRun(
  database: Database,
  dataset: Dataset,
  version: number,
  { manifest, results }: Pick<EvaluationRun, "manifest" | "results">,
): Promise<EvaluationRun> {
  return database.write(async (client) => {
    if (!(await mayStoreDerived(client, dataset, version))) {
      const message = `"${dataset.name}" was deleted or had a user erased during the experiment. Run it again.`;
      throw new FolkscopeError("CONFLICT", message);
    }
    const { rows } = await client.query<EvaluationRun>(
      `INSERT INTO evaluation_runs (dataset_id, manifest, results) VALUES ($1, $2, $3)
       RETURNING id, dataset_id AS "datasetId", created_at AS "createdAt", manifest, results`,
      [dataset.id, manifest, results],
    );
    return rows[0];
  });
}

/** With its results for each test post. */
export function deleteRun(database: Database, dataset: Dataset, id: number): Promise<void> {
  return database.write(async (client) => {
    const { rowCount } = await client.query(
      `WITH outcomes AS (DELETE FROM run_outcomes WHERE dataset_id = $1 AND run_id = $2)
       DELETE FROM evaluation_runs WHERE dataset_id = $1 AND id = $2`,
      [dataset.id, id],
    );
    if (rowCount === 0)
      throw new FolkscopeError("NOT_FOUND", `"${dataset.name}" has no run ${id}.`);
  });
}
