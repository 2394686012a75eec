import type { FormattedExecutionResult } from "graphql";
import type { Context } from "../api/context.ts";
import { requireJob, watchJob } from "../api/jobs/follow-job.ts";
import { responseOf } from "../api/jobs/job-response.ts";
import { submitJob } from "../api/jobs/submit-job.ts";
import type { Variables } from "../api/run-operation.ts";
import { schema } from "../api/schema.ts";
import { FolkscopeError } from "../basics/errors.ts";
import { cancelJob } from "../store/jobs/jobs.ts";
import { say } from "./terminal.ts";

const PATIENCE_MILLISECONDS = 3000;

/** Queues an operation and waits for its response. Ctrl-C cancels the job. */
export async function runAsJob(
  context: Context,
  source: string,
  variables: Variables = {},
): Promise<FormattedExecutionResult> {
  const id = await submitJob(context, schema, source, variables);
  const hint = setTimeout(
    () => say(`Job ${id} is waiting for a free \`folkscope worker\` or \`folkscope serve\`.`),
    PATIENCE_MILLISECONDS,
  );
  try {
    for await (const { status, step, progress } of watchJob(
      context,
      await requireJob(context, id),
    )) {
      if (status !== "QUEUED") clearTimeout(hint);
      if (step) context.progress(step, progress);
    }
  } finally {
    clearTimeout(hint);
  }
  if (context.signal.aborted) await cancelJob(context.database.pool, id);
  // Ctrl-C may have come too late, and the response then says what was stored.
  const response = await responseOf({ ...context, signal: new AbortController().signal }, id);
  if (response) return response;
  throw new FolkscopeError("CANCELLED", "The job was cancelled.");
}
