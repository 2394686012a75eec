import { setMaxListeners } from "node:events";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Services } from "../../compute/services.ts";
import type { Scope } from "../../generated/graphql/index.ts";
import { finishAttempt, reportProgress, returnAttempt, startAttempt } from "../../store/jobs.ts";
import type { Context } from "../context.ts";
import { runOperation, type Variables } from "../run-operation.ts";

const REPORT_MILLISECONDS = 500;

/** Runs a queued job to its end. If this process is `stopping` first, the job goes back in the queue. */
export async function runJob(services: Services, id: string, stopping: AbortSignal): Promise<void> {
  const { pool } = services.database;
  const attempt = await startAttempt(pool, id);
  if (!attempt) return;

  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const cancel = (): void =>
    controller.abort(new FolkscopeError("CANCELLED", "The job was cancelled."));
  let latest: [step: string | undefined, share: number] = [undefined, 0];
  // Reporting also shows that this process is alive, and learns of a cancellation made through any other.
  const reporting = setInterval(() => {
    reportProgress(pool, attempt, ...latest).then(
      (isWanted) => isWanted || cancel(),
      services.reportFault,
    );
  }, REPORT_MILLISECONDS);
  stopping.addEventListener("abort", cancel);
  if (stopping.aborted) cancel();

  const context: Context = {
    ...services,
    scopes: new Set(["READ", ...attempt.scopes] as Scope[]),
    signal: controller.signal,
    progress: (step, share) => (latest = [step, share]),
  };
  try {
    const response = await runOperation(
      context,
      attempt.query,
      JSON.parse(attempt.variables) as Variables,
    );
    if (!response.errors) await finishAttempt(pool, attempt, "SUCCEEDED", response);
    else if (stopping.aborted) await returnAttempt(pool, attempt);
    else await finishAttempt(pool, attempt, "FAILED", response);
  } finally {
    clearInterval(reporting);
    stopping.removeEventListener("abort", cancel);
  }
}
