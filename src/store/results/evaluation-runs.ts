import type pg from "pg";
import { FolkscopeError } from "../../basics/errors.ts";
import type { FindingsBytes } from "../../evaluation/stored-findings.ts";
import type { EvaluationRun } from "../../generated/prisma/client.ts";
import type { Database } from "../database.ts";
import type { Dataset } from "../datasets.ts";
import { mayStoreDerived } from "../editing/store-derived.ts";

export type { EvaluationRun };

export interface NewRun extends Pick<EvaluationRun, "manifest" | "results" | "testSetDigest"> {
  readonly dataset: Dataset;
  /** The version of the data set that was evaluated. */
  readonly version: number;
  readonly findings: FindingsBytes;
}

const CHUNK_BYTES = 2 ** 20;

/**
 * All in one transaction. Plain SQL, since loading Prisma would take longer than a small experiment
 * does.
 */
export function saveRuns(database: Database, runs: readonly NewRun[]): Promise<EvaluationRun[]> {
  return database.write(async (client) => {
    const saved: EvaluationRun[] = [];
    for (const run of runs) saved.push(await insertRun(client, run));
    return saved;
  });
}

async function insertRun(
  client: pg.PoolClient,
  { dataset, version, ...run }: NewRun,
): Promise<EvaluationRun> {
  if (!(await mayStoreDerived(client, dataset, version))) {
    const message = `"${dataset.name}" was deleted or had a user erased during the experiment. Run it again.`;
    throw new FolkscopeError("CONFLICT", message);
  }
  const { rows } = await client.query<EvaluationRun>(
    `INSERT INTO evaluation_runs (dataset_id, manifest, results, test_set_digest) VALUES ($1, $2, $3, $4)
     RETURNING id, dataset_id AS "datasetId", created_at AS "createdAt", manifest, results,
               test_set_digest AS "testSetDigest"`,
    [dataset.id, run.manifest, run.results, run.testSetDigest],
  );
  for (const [key, bytes] of Object.entries(run.findings)) {
    for (let chunk = 0; chunk * CHUNK_BYTES < bytes.length; chunk++) {
      await client.query(
        "INSERT INTO run_outcomes (dataset_id, run_id, key, chunk, bytes) VALUES ($1, $2, $3, $4, $5)",
        [
          dataset.id,
          rows[0].id,
          key,
          chunk,
          bytes.subarray(chunk * CHUNK_BYTES, (chunk + 1) * CHUNK_BYTES),
        ],
      );
    }
  }
  return rows[0];
}

export async function readFindings(
  database: Database,
  { datasetId, id }: EvaluationRun,
  signal: AbortSignal,
): Promise<FindingsBytes> {
  const { rows } = await database.read(signal, (client) =>
    client.query<{ key: string; bytes: Buffer }>(
      "SELECT key, bytes FROM run_outcomes WHERE dataset_id = $1 AND run_id = $2 ORDER BY key, chunk",
      [datasetId, id],
    ),
  );
  if (rows.length === 0) throw new FolkscopeError("NOT_FOUND", `Run ${id} has been deleted.`);
  const bytesOf = (wanted: keyof FindingsBytes): Buffer =>
    Buffer.concat(rows.filter(({ key }) => key === wanted).map(({ bytes }) => bytes));
  return { description: bytesOf("description"), columns: bytesOf("columns") };
}

/** Deletes a run with its findings. */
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

/** The newest first. */
export async function listRuns(
  database: Database,
  { id: datasetId }: Dataset,
  { ids, first, offset }: { ids?: readonly number[] | null; first?: number; offset?: number },
): Promise<EvaluationRun[]> {
  return (await database.prisma()).evaluationRun.findMany({
    where: { datasetId, id: ids ? { in: [...ids] } : {} },
    orderBy: { id: "desc" },
    take: first,
    skip: offset,
  });
}
