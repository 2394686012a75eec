import type { Services } from "../../compute/services.ts";
import { ShardQueue } from "../../compute/shard-queue.ts";
import { Shards } from "../../compute/shards.ts";
import type { Scope } from "../../generated/graphql/index.ts";
import type { Attempt } from "../../store/jobs/jobs.ts";
import { deleteShardsOfFinishedJobs } from "../../store/jobs/shards.ts";
import { CONNECTION_LOST } from "../../store/outage.ts";
import { runOperation, type Variables } from "../run-operation.ts";
import { runAttempt } from "./run-attempt.ts";

export interface JobOperation {
  readonly query: string;
  readonly variables: Variables;
}

export async function runJob(
  services: Services,
  attempt: Attempt,
  { query, variables }: JobOperation,
  stopping: AbortSignal,
): Promise<void> {
  const { pool } = services.database;
  const scopes = new Set(["READ", ...attempt.scopes] as Scope[]);
  await runAttempt(services, attempt, stopping, async (caller) => {
    const queue = new ShardQueue(services, attempt.id, caller.signal);
    const shards = new Shards(pool, attempt.id, queue);
    const response = await runOperation(
      { ...services, ...caller, scopes, shards },
      query,
      variables,
    );
    const wasCutOff = response.errors?.some(({ message }) => message === CONNECTION_LOST);
    if (wasCutOff && attempt.operation) return undefined;
    return { status: response.errors ? "FAILED" : "SUCCEEDED", response };
  });
  await deleteShardsOfFinishedJobs(pool);
}
