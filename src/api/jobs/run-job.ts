import { setMaxListeners } from "node:events";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Services } from "../../compute/services.ts";
import type { Scope } from "../../generated/graphql/index.ts";
import { finishAttempt, reportProgress, returnAttempt, type Attempt } from "../../store/jobs.ts";
import type { Context } from "../context.ts";
import { runOperation, type Variables } from "../run-operation.ts";

const REPORT_MILLISECONDS = 500;

export interface JobOperation {
  readonly query: string;
  readonly variables: Variables;
}

/** Runs a job to its end. If this process is `stopping` first, a queued job goes back in the queue. */
export async function runJob(
  services: Services,
  attempt: Attempt,
  { query, variables }: JobOperation,
  stopping: AbortSignal,
): Promise<void> {
  const { pool } = services.database;
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const cancel = (): void =>
    controller.abort(new FolkscopeError("CANCELLED", "The job was stopped."));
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
    const response = await runOperation(context, query, variables);
    if (!response.errors) await finishAttempt(pool, attempt, "SUCCEEDED", response);
    else if (stopping.aborted && attempt.operation) await returnAttempt(pool, attempt);
    else await finishAttempt(pool, attempt, "FAILED", response);
  } finally {
    clearInterval(reporting);
    stopping.removeEventListener("abort", cancel);
  }
}
