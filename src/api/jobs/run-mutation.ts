import { setMaxListeners } from "node:events";
import type { ExecutionResult } from "graphql";
import { beginWrites, hasStored, recordAnswer, recordWrite } from "../../store/jobs/job-writes.ts";
import type { Attempt, Ending } from "../../store/jobs/jobs.ts";
import type { Context } from "../context.ts";
import { executeOperation } from "../execution/execute.ts";
import type { Operation } from "../execution/operation.ts";
import { LIMITS } from "../limits/limits.ts";
import { presentResult } from "../present-error.ts";
import { wasInterrupted } from "./run-attempt.ts";

const LOST = "";

/**
 * Runs a mutation's fields one by one, from the first that no earlier attempt has stored or answered.
 * It returns `undefined` if it was interrupted and has to be started again.
 */
export async function runMutation(
  context: Context,
  attempt: Attempt,
  operation: Operation,
): Promise<Ending | undefined> {
  const { pool } = context.database;
  const fields = [...operation.rootFields()];
  const { stored, answered } = await beginWrites(
    pool,
    attempt,
    fields.map(([name]) => name),
  );
  let bytesLeft = context.client ? LIMITS.answerBytes : Infinity;

  for (let position = answered; position < fields.length; position++) {
    const [name, nodes] = fields[position];
    if (stored.includes(name)) {
      await recordAnswer(pool, attempt, position, LOST);
      continue;
    }
    context.signal.throwIfAborted();
    const { result, isStored } = await runField(context, attempt, name, operation.withOnly(nodes));
    if (wasInterrupted(attempt, result)) return undefined;
    if (result.errors && !isStored) {
      // The error is not recorded as the field's answer, so that a job that was only stopped runs it again.
      return { status: "FAILED", response: presentResult(result, context.reportFault) };
    }
    const answer = JSON.stringify(presentResult(result, context.reportFault));
    bytesLeft -= answer.length;
    await recordAnswer(pool, attempt, position, bytesLeft < 0 ? LOST : answer);
  }
  return { status: "SUCCEEDED" };
}

/** Once its write is about to commit, a field is no longer stopped, so that its answer is kept. */
async function runField(
  context: Context,
  attempt: Attempt,
  name: string,
  operation: Operation,
): Promise<{ result: ExecutionResult; isStored: boolean }> {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const stop = (): void => controller.abort(context.signal.reason);
  const ignoreStops = (): void => context.signal.removeEventListener("abort", stop);
  context.signal.addEventListener("abort", stop);
  const database = context.database.for({
    job: {
      id: attempt.id,
      signal: controller.signal,
      recordWrite: (client) => recordWrite(client, attempt, name).then(ignoreStops),
    },
  });
  const result = await executeOperation(
    { ...context, database, signal: controller.signal },
    operation,
  ).finally(ignoreStops);
  // Only the database knows whether a commit that was asked for has happened.
  return { result, isStored: !result.errors || (await hasStored(database.pool, attempt, name)) };
}
