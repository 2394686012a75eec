import type { Database } from "../database.ts";
import type { Queryable } from "../datasets.ts";
import { enqueue, type Job } from "./jobs.ts";

// A shard is a row of `jobs` with a parent, so it is started, watched and queued anew as any job is.

export type ShardState = Pick<Job, "name" | "status" | "step" | "progress">;

const SLICE_BYTES = 2 ** 22;

/** Queues operations by name, in order. One that an earlier attempt at the job queued stays as it is. */
export async function queueShards(
  database: Database,
  jobId: string,
  operations: ReadonlyMap<string, string>,
): Promise<void> {
  await database.pool.query(
    `WITH queued AS (
       INSERT INTO jobs (id, parent_id, name, operation, is_mutation, scopes, datasets, touches_any)
       SELECT gen_random_uuid(), job.id, shard.name, shard.operation, false, scopes, datasets, touches_any
       FROM jobs job, unnest($2::text[], $3::text[]) WITH ORDINALITY shard (name, operation, position)
       WHERE job.id = $1 ORDER BY position
       ON CONFLICT (parent_id, name) DO NOTHING RETURNING id, parent_id)
     SELECT ${enqueue(database)} FROM queued`,
    [jobId, [...operations.keys()], [...operations.values()]],
  );
}

export async function shardStates(
  client: Queryable,
  jobId: string,
  names: readonly string[],
): Promise<ShardState[]> {
  const select =
    "SELECT name, status, step, progress FROM jobs WHERE parent_id = $1 AND name = ANY($2)";
  return (await client.query<ShardState>(select, [jobId, names])).rows;
}

/** Reads a shard's result in slices. There are none unless the shard has succeeded. */
export async function* shardResult(
  client: Queryable,
  jobId: string,
  name: string,
): AsyncGenerator<Buffer> {
  for (let start = 1; ; start += SLICE_BYTES) {
    const { rows } = await client.query<{ slice: Buffer }>(
      `SELECT substr(result, $3, ${SLICE_BYTES}) AS slice FROM jobs
       WHERE parent_id = $1 AND name = $2 AND status = 'SUCCEEDED'`,
      [jobId, name, start],
    );
    if (rows.length > 0) yield rows[0].slice;
    if (rows[0]?.slice.length !== SLICE_BYTES) return;
  }
}

/** This also stops those that are still running, when they next report. */
export async function deleteShardsOfFinishedJobs(client: Queryable): Promise<void> {
  await client.query(
    `DELETE FROM jobs shard WHERE parent_id IS NOT NULL
       AND NOT EXISTS (SELECT FROM jobs WHERE id = shard.parent_id AND finished_at IS NULL)`,
  );
}
