import type { Services } from "../../compute/services.ts";
import { ShardQueue } from "../../compute/shard-queue.ts";
import type { Scope } from "../../generated/graphql/index.ts";
import type { Attempt, Ending } from "../../store/jobs/jobs.ts";
import { deleteShardsOfFinishedJobs } from "../../store/jobs/shards.ts";
import type { Client, Context } from "../context.ts";
import { admit } from "../execution/admit.ts";
import { executeOperation } from "../execution/execute.ts";
import { Operation, type Variables } from "../execution/operation.ts";
import { presentResult } from "../present-error.ts";
import { refusalOf } from "../run-operation.ts";
import { schema } from "../schema.ts";
import { runAttempt, wasInterrupted } from "./run-attempt.ts";
import { runMutation } from "./run-mutation.ts";

export interface JobOperation {
  readonly query: string;
  readonly variables: Variables;
}

/** Together, all jobs get the share of one client. */
const JOBS: Client = { name: "jobs" };

export async function runJob(
  services: Services,
  attempt: Attempt,
  given: JobOperation,
  stopping: AbortSignal,
): Promise<void> {
  const { pool } = services.database;
  const scopes = new Set(["READ", ...attempt.scopes] as Scope[]);
  const client = attempt.isLimited ? JOBS : undefined;
  await runAttempt(services, attempt, stopping, (caller) => {
    const shards = new ShardQueue(services, attempt.id, caller.signal);
    return endingOf({ ...services, ...caller, scopes, client, shards }, attempt, given);
  });
  await deleteShardsOfFinishedJobs(pool);
}

async function endingOf(
  context: Context,
  attempt: Attempt,
  { query, variables }: JobOperation,
): Promise<Ending | undefined> {
  let operation: Operation;
  try {
    operation = Operation.read(context, schema, query, { variables });
    admit(operation, context);
  } catch (error) {
    return { status: "FAILED", response: presentResult(refusalOf(error), context.reportFault) };
  }
  if (operation.kind === "mutation") return runMutation(context, attempt, operation);
  const result = await executeOperation(context, operation);
  if (wasInterrupted(attempt, result)) return undefined;
  const response = presentResult(result, context.reportFault);
  return { status: result.errors ? "FAILED" : "SUCCEEDED", response };
}
