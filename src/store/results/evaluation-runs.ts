import { FolkscopeError } from "../../basics/errors.ts";
import type { EvaluationRun } from "../../generated/prisma/client.ts";
import type { Database } from "../database.ts";
import type { Dataset } from "../datasets.ts";
import { storeDerived } from "../editing/store-derived.ts";

export type { EvaluationRun };

/** Plain SQL, since loading Prisma would take longer than a small experiment does. */
export async function saveRun(
  database: Database,
  dataset: Dataset,
  version: number,
  { manifest, results }: Pick<EvaluationRun, "manifest" | "results">,
): Promise<EvaluationRun> {
  let run: EvaluationRun | undefined;
  await storeDerived(database, dataset, version, async (client) => {
    const { rows } = await client.query<EvaluationRun>(
      `INSERT INTO evaluation_runs (dataset_id, manifest, results) VALUES ($1, $2, $3)
       RETURNING id, dataset_id AS "datasetId", created_at AS "createdAt", manifest, results`,
      [dataset.id, manifest, results],
    );
    run = rows[0];
  });
  if (run) return run;
  const message = `"${dataset.name}" was deleted or had a user erased during the experiment. Run it again.`;
  throw new FolkscopeError("CONFLICT", message);
}
