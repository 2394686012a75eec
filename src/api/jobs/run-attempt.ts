import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { ExecutionResult } from "graphql";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Services } from "../../compute/services.ts";
import type { Caller } from "../../compute/workers.ts";
import { finishAttempt, reportProgress, returnAttempt } from "../../store/jobs/jobs.ts";
import type { Attempt, Ending } from "../../store/jobs/jobs.ts";
import { asOutage, isConnectionLost } from "../../store/outage.ts";
import { causeOf } from "../present-error.ts";

const REPORT_MILLISECONDS = 500;

/**
 * Runs a job or a shard to its end. If this process is `stopping` first, it goes back in the queue.
 * If `work` returns `undefined`, the job stops reporting, and is started again as if its process had died.
 */
export async function runAttempt(
  { database, reportFault }: Services,
  attempt: Attempt,
  stopping: AbortSignal,
  work: (caller: Caller) => Promise<Ending | undefined>,
): Promise<void> {
  const { pool } = database;
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const cancel = (): void =>
    controller.abort(new FolkscopeError("CANCELLED", "The job was stopped."));
  let latest: [step: string | undefined, share: number] = [undefined, 0];
  // Reporting also shows that this process is alive, and learns of a cancellation made through any other.
  const reporting = setInterval(() => {
    reportProgress(pool, attempt, ...latest).then((isWanted) => isWanted || cancel(), reportFault);
  }, REPORT_MILLISECONDS);
  stopping.addEventListener("abort", cancel);
  if (stopping.aborted) cancel();

  try {
    const ending = await work({
      signal: controller.signal,
      progress: (step, share) => (latest = [step, share]),
    }).catch((error: unknown): Ending => {
      if (!(error instanceof FolkscopeError)) throw error;
      const { message, code } = error;
      return { status: "FAILED", response: { errors: [{ message, extensions: { code } }] } };
    });
    if (ending?.status !== "SUCCEEDED" && stopping.aborted && attempt.operation)
      await returnAttempt(database, attempt);
    else if (ending) await despiteOutage(() => finishAttempt(pool, attempt, ending), stopping);
  } finally {
    clearInterval(reporting);
    stopping.removeEventListener("abort", cancel);
  }
}

/** Whether an attempt failed by losing its connection, and its operation is stored for another attempt. */
export function wasInterrupted({ operation }: Attempt, { errors }: ExecutionResult): boolean {
  return operation !== null && (errors ?? []).some((error) => isConnectionLost(causeOf(error)));
}

/** A result that took hours is worth waiting for the database to come back. */
async function despiteOutage(write: () => Promise<void>, stopping: AbortSignal): Promise<void> {
  for (;;) {
    try {
      return await write();
    } catch (error) {
      if (!asOutage(error) || stopping.aborted) throw error;
      await sleep(REPORT_MILLISECONDS);
    }
  }
}
