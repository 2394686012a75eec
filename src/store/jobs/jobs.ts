import pg from "pg";
import type { Job } from "../../generated/prisma/client.ts";
import type { Database } from "../database.ts";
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
export function enqueue({ queueSchema }: Database): string {
  return `${pg.escapeIdentifier(queueSchema)}.add_job(CASE WHEN parent_id IS NULL THEN 'operation' ELSE 'shard' END,
    json_build_object('id', id), run_at => clock_timestamp(), max_attempts => 5, job_key => id::text)`;
}

export type NewJob = Pick<
  Job,
  "name" | "isMutation" | "isLimited" | "scopes" | "datasets" | "touchesAny"
>;

/** One run of a job. Its operation is JSON, unless only the process that runs it has it. */
export type Attempt = Pick<
  Job,
  "id" | "attempt" | "operation" | "isLimited" | "scopes" | "parentId"
>;

const ATTEMPT_COLUMNS =
  'id, attempt, operation, is_limited AS "isLimited", scopes, parent_id AS "parentId"';

const NEW_COLUMNS = "id, name, is_mutation, is_limited, scopes, datasets, touches_any";
const NEW_VALUES = "gen_random_uuid(), $1, $2, $3, $4, $5, $6";

function valuesOf({
  name,
  isMutation,
  isLimited,
  scopes,
  datasets,
  touchesAny,
}: NewJob): unknown[] {
  return [name, isMutation, isLimited, scopes, datasets, touchesAny];
}

/** A mutation whose last field is stored has succeeded, whatever happens to its process. */
const IS_STORED = "(fields[cardinality(fields)] = ANY(stored)) IS TRUE";

export interface Ending {
  readonly status: "SUCCEEDED" | "FAILED";
  readonly response?: object;
  readonly result?: Buffer;
}

/** The row and its place in the queue are made by one statement, so neither exists alone. */
export function queueJob(database: Database, job: NewJob & { operation: string }): Promise<string> {
  return database.write(async (client) => {
    const { rows } = await client.query<{ id: string }>(
      `WITH job AS (INSERT INTO jobs (${NEW_COLUMNS}, operation) VALUES (${NEW_VALUES}, $7) RETURNING id, parent_id)
       SELECT id, ${enqueue(database)} FROM job`,
      [...valuesOf(job), job.operation],
    );
    return rows[0].id;
  });
}

/** A job that this process starts at once, and that no other could take over. */
export async function startOnlyAttempt(client: Queryable, job: NewJob): Promise<Attempt> {
  const { rows } = await client.query<Attempt>(
    `INSERT INTO jobs (${NEW_COLUMNS}, status, attempt, started_at, heard_from_at)
     VALUES (${NEW_VALUES}, 'RUNNING', ${MAX_ATTEMPTS}, now(), now()) RETURNING ${ATTEMPT_COLUMNS}`,
    valuesOf(job),
  );
  return rows[0];
}

/** For jobs that wait without a place in this queue, as after a move of the tables to another database. */
export async function enqueueWaiting(database: Database): Promise<void> {
  await database.pool.query(
    `SELECT ${enqueue(database)} FROM (SELECT * FROM jobs WHERE status = 'QUEUED' ORDER BY created_at) waiting`,
  );
}

/** Returns `undefined` if the job was cancelled while it waited. */
export async function startAttempt(client: Queryable, id: string): Promise<Attempt | undefined> {
  const { rows } = await client.query<Attempt>(
    `UPDATE jobs SET status = 'RUNNING', attempt = attempt + 1, started_at = now(), heard_from_at = now()
     WHERE id = $1 AND status = 'QUEUED' RETURNING ${ATTEMPT_COLUMNS}`,
    [id],
  );
  return rows[0];
}

export const IS_CURRENT = "id = $1 AND attempt = $2 AND status = 'RUNNING'";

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
  await client.query(
    `UPDATE jobs SET status = $3::job_status, response = $4, result = $5, step = NULL, operation = NULL,
       finished_at = now(), progress = CASE WHEN $3 = 'SUCCEEDED' THEN 1 ELSE progress END
     WHERE ${IS_CURRENT}`,
    [id, attempt, status, JSON.stringify(response), result],
  );
}

/** From here on the job stores nothing more. One that has stored everything is left to finish. */
export async function cancelJob(client: Queryable, id: string): Promise<void> {
  await client.query(
    `UPDATE jobs SET status = 'CANCELLED', step = NULL, operation = NULL, finished_at = now()
     WHERE id = $1 AND finished_at IS NULL AND NOT ${IS_STORED}`,
    [id],
  );
}

/** For a process that is stopping: its attempt is not the job's fault, and is not counted. */
export async function returnAttempt(database: Database, { id, attempt }: Attempt): Promise<void> {
  await database.pool.query(
    `WITH job AS (UPDATE jobs SET status = 'QUEUED', attempt = attempt - 1 WHERE ${IS_CURRENT}
       RETURNING id, parent_id)
     SELECT ${enqueue(database)} FROM job`,
    [id, attempt],
  );
}

const ABANDONED = `status = 'RUNNING' AND heard_from_at < now() - interval '${SILENCE_SECONDS} seconds'`;

/** graphile-worker would keep a dead process's job locked for four hours, so it is queued anew. */
export async function requeueAbandoned(database: Database): Promise<void> {
  const message =
    "The process that ran this job ended, or lost its database, before the job was done.";
  const isOver = `(attempt >= ${MAX_ATTEMPTS} OR ${IS_STORED})`;
  await database.pool.query(
    `WITH ended AS (
       UPDATE jobs SET status = (CASE WHEN ${IS_STORED} THEN 'SUCCEEDED' ELSE 'FAILED' END)::job_status,
         response = CASE WHEN NOT ${IS_STORED} THEN $1 END, step = NULL, operation = NULL, finished_at = now()
       WHERE ${ABANDONED} AND ${isOver}),
     queued AS (UPDATE jobs SET status = 'QUEUED' WHERE ${ABANDONED} AND NOT ${isOver} RETURNING id, parent_id)
     SELECT ${enqueue(database)} FROM queued`,
    [JSON.stringify({ errors: [{ message, extensions: { code: "UNAVAILABLE" } }] })],
  );
}

export type Outcome = Pick<Job, "fields" | "stored" | "answers" | "response">;

export async function readOutcome(client: Queryable, id: string): Promise<Outcome | undefined> {
  const select = "SELECT fields, stored, answers, response FROM jobs WHERE id = $1";
  return (await client.query<Outcome>(select, [id])).rows[0];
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

/**
 * Deletes the jobs whose results may hold a data set's data. A mutation that is still to finish stays,
 * and loses the answers that it has so far, unless it is the one that asks for this.
 */
export async function forgetJobsOf(
  client: Queryable,
  datasetName: string,
  askingJob: string | undefined,
): Promise<void> {
  const mayHoldData = "(touches_any OR $1 = ANY(datasets))";
  await client.query(
    `WITH deleted AS (
       DELETE FROM jobs WHERE ${mayHoldData}
         AND (finished_at IS NOT NULL OR (status = 'RUNNING' AND NOT is_mutation)))
     UPDATE jobs SET answers = array_fill(''::text, ARRAY[cardinality(answers)])
     WHERE ${mayHoldData} AND finished_at IS NULL AND answers <> '{}' AND id IS DISTINCT FROM $2`,
    [datasetName, askingJob],
  );
}
