import type { Job } from "../../generated/prisma/client.ts";
import type { Queryable } from "../datasets.ts";

export type { Job };

/** The tasks on graphile-worker's queue. Their payload holds a job's id. */
export type QueueTask = "operation" | "shard";

/** A running job reports twice a second. One that is silent for this long has lost its process. */
const SILENCE_SECONDS = 20;

/** A job that kills its process each time must not go on to kill every worker. */
const MAX_ATTEMPTS = 3;

const KEPT_DAYS = 30;

/** Gives a row of `jobs` its place in the queue, behind the row before it. */
export const ENQUEUE = `graphile_worker.add_job(CASE WHEN parent_id IS NULL THEN 'operation' ELSE 'shard' END,
  json_build_object('id', id), run_at => clock_timestamp(), max_attempts => 5)`;

export type NewJob = Pick<Job, "name" | "isMutation" | "scopes" | "datasets">;

/** One run of a job. Its operation is JSON, unless only the process that runs it has it. */
export type Attempt = Pick<Job, "id" | "attempt" | "operation" | "scopes" | "parentId">;

const ATTEMPT_COLUMNS = 'id, attempt, operation, scopes, parent_id AS "parentId"';

export interface Ending {
  readonly status: "SUCCEEDED" | "FAILED";
  readonly response?: object;
  readonly result?: Buffer;
}

/** The row and its place in the queue are made by one statement, so neither exists alone. */
export async function queueJob(
  client: Queryable,
  job: NewJob & { operation: string },
): Promise<string> {
  const { rows } = await client.query<{ id: string }>(
    `WITH job AS (
       INSERT INTO jobs (id, name, is_mutation, scopes, datasets, operation)
       VALUES (gen_random_uuid(), $1, $2, $3, $4, $5) RETURNING id, parent_id)
     SELECT id, ${ENQUEUE} FROM job`,
    [job.name, job.isMutation, job.scopes, job.datasets, job.operation],
  );
  return rows[0].id;
}

/** A job that this process starts at once, and that no other could take over. */
export async function startOnlyAttempt(client: Queryable, job: NewJob): Promise<Attempt> {
  const { rows } = await client.query<Attempt>(
    `INSERT INTO jobs (id, name, is_mutation, scopes, datasets, status, attempt, started_at, heard_from_at)
     VALUES (gen_random_uuid(), $1, $2, $3, $4, 'RUNNING', ${MAX_ATTEMPTS}, now(), now())
     RETURNING ${ATTEMPT_COLUMNS}`,
    [job.name, job.isMutation, job.scopes, job.datasets],
  );
  return rows[0];
}

/** Nothing, if the job was cancelled while it waited. */
export async function startAttempt(client: Queryable, id: string): Promise<Attempt | undefined> {
  const { rows } = await client.query<Attempt>(
    `UPDATE jobs SET status = 'RUNNING', attempt = attempt + 1, started_at = now(), heard_from_at = now()
     WHERE id = $1 AND status = 'QUEUED' RETURNING ${ATTEMPT_COLUMNS}`,
    [id],
  );
  return rows[0];
}

const IS_CURRENT = "id = $1 AND attempt = $2 AND status = 'RUNNING'";

/** False if the attempt should stop: its job was cancelled, erased or given to another process. */
export async function reportProgress(
  client: Queryable,
  { id, attempt }: Attempt,
  step: string | undefined,
  share: number,
): Promise<boolean> {
  const update = `UPDATE jobs SET step = $3, progress = $4, heard_from_at = now() WHERE ${IS_CURRENT}`;
  return (await client.query(update, [id, attempt, step, share])).rowCount === 1;
}

export async function finishAttempt(
  client: Queryable,
  { id, attempt }: Attempt,
  { status, response, result }: Ending,
): Promise<void> {
  // A mutation that was cancelled too late has still happened, and must say so.
  await client.query(
    `UPDATE jobs SET status = $3::job_status, response = $4, result = $5, step = NULL, operation = NULL,
       finished_at = now(), progress = CASE WHEN $3 = 'SUCCEEDED' THEN 1 ELSE progress END
     WHERE id = $1 AND attempt = $2
       AND (status = 'RUNNING' OR (status = 'CANCELLED' AND is_mutation AND $3 = 'SUCCEEDED'))`,
    [id, attempt, status, JSON.stringify(response), result],
  );
}

export async function cancelJob(client: Queryable, id: string): Promise<void> {
  await client.query(
    `UPDATE jobs SET status = 'CANCELLED', step = NULL, operation = NULL, finished_at = now()
     WHERE id = $1 AND finished_at IS NULL`,
    [id],
  );
}

/** For a process that is stopping: its attempt is not the job's fault, and is not counted. */
export async function returnAttempt(client: Queryable, { id, attempt }: Attempt): Promise<void> {
  await client.query(
    `WITH job AS (UPDATE jobs SET status = 'QUEUED', attempt = attempt - 1 WHERE ${IS_CURRENT}
       RETURNING id, parent_id)
     SELECT ${ENQUEUE} FROM job`,
    [id, attempt],
  );
}

/** graphile-worker would keep a dead process's job locked for four hours, so it is queued anew. */
export async function requeueAbandoned(client: Queryable): Promise<void> {
  const message =
    "The process that ran this job ended, or lost its database, before the job was done.";
  await client.query(
    `WITH abandoned AS (
       UPDATE jobs SET status = (CASE WHEN attempt < $1 THEN 'QUEUED' ELSE 'FAILED' END)::job_status,
         operation = CASE WHEN attempt < $1 THEN operation END,
         response = CASE WHEN attempt >= $1 THEN $3 END, finished_at = CASE WHEN attempt >= $1 THEN now() END
       WHERE status = 'RUNNING' AND heard_from_at < now() - make_interval(secs => $2)
       RETURNING id, parent_id, status)
     SELECT ${ENQUEUE} FROM abandoned WHERE status = 'QUEUED'`,
    [
      MAX_ATTEMPTS,
      SILENCE_SECONDS,
      JSON.stringify({ errors: [{ message, extensions: { code: "UNAVAILABLE" } }] }),
    ],
  );
}

export async function countJobs(client: Queryable, status: Job["status"]): Promise<number> {
  const count = "SELECT count(*)::int FROM jobs WHERE status = $1 AND parent_id IS NULL";
  return (await client.query<{ count: number }>(count, [status])).rows[0].count;
}

export async function deleteExpiredJobs(client: Queryable): Promise<void> {
  await client.query("DELETE FROM jobs WHERE finished_at < now() - make_interval(days => $1)", [
    KEPT_DAYS,
  ]);
}

/** Deletes the jobs whose results may hold a data set's data. A write that is still to finish stays. */
export async function forgetJobsOf(client: Queryable, datasetName: string): Promise<void> {
  await client.query(
    `DELETE FROM jobs WHERE (datasets = '{}' OR $1 = ANY(datasets))
       AND (finished_at IS NOT NULL OR (status = 'RUNNING' AND NOT is_mutation))`,
    [datasetName],
  );
}
