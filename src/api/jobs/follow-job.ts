import { setTimeout as sleep } from "node:timers/promises";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Scope } from "../../generated/graphql/index.ts";
import { readJob, type JobSummary } from "../../store/jobs/find-jobs.ts";
import type { Context } from "../context.ts";
import { requireScope } from "../execution/scopes.ts";

export type JobSource = JobSummary;

const WATCH_MILLISECONDS = 250;

export async function findJob(
  { database, scopes }: Context,
  id: string,
): Promise<JobSource | null> {
  const job = await readJob(database, id);
  for (const scope of job?.scopes ?? []) requireScope(scopes, scope as Scope, "This job");
  return job;
}

export async function requireJob(context: Context, id: string): Promise<JobSource> {
  const job = await findJob(context, id);
  if (!job) throw new FolkscopeError("NOT_FOUND", `There is no job ${JSON.stringify(id)}.`);
  return job;
}

/** Polls the job's row, since another process may be the one that runs it. */
export async function* watchJob(context: Context, first: JobSource): AsyncGenerator<JobSource> {
  let shown = first;
  yield shown;
  while (!shown.finishedAt && !context.signal.aborted) {
    await sleep(WATCH_MILLISECONDS);
    const job = await findJob(context, first.id);
    if (!job) return;
    if (
      job.status !== shown.status ||
      job.step !== shown.step ||
      job.progress !== shown.progress ||
      job.stored.length !== shown.stored.length
    )
      yield (shown = job);
  }
}
