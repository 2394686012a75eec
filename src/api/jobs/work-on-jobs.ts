import { setTimeout as sleep } from "node:timers/promises";
import { run } from "graphile-worker";
import type { Services } from "../../compute/services.ts";
import {
  deleteExpiredJobs,
  enqueueWaiting,
  requeueAbandoned,
  startAttempt,
} from "../../store/jobs/jobs.ts";
import type { Attempt, QueueTask } from "../../store/jobs/jobs.ts";
import { deleteShardsOfFinishedJobs } from "../../store/jobs/shards.ts";
import { deleteExpiredFiles } from "../../store/jobs/stored-files.ts";
import { prepareQueue, queueOptions } from "./queue.ts";
import { runJob } from "./run-job.ts";
import { runShard } from "./run-shard.ts";

const MAX_JOBS_AT_ONCE = 4;
const UPKEEP_MILLISECONDS = 10_000;
const CHORES = [deleteShardsOfFinishedJobs, deleteExpiredJobs, deleteExpiredFiles];

/**
 * Otherwise graphile-worker neither awaits nor retries a job's release, and a failed one ends the
 * process.
 */
const RETRIED_RELEASES = { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } };

/** Takes jobs and shards from the queue until `stopping`, and meanwhile clears up after dead processes. */
export async function workOnJobs(services: Services, stopping: AbortSignal): Promise<void> {
  const { database, workers, reportFault } = services;
  const repeatedly = async (work: () => Promise<void>): Promise<void> => {
    while (!stopping.aborted) {
      await work().catch(reportFault);
      await sleep(UPKEEP_MILLISECONDS, undefined, { signal: stopping }).catch(() => {});
    }
  };
  const jobsAtOnce = Math.min(workers.threads, MAX_JOBS_AT_ONCE);
  await prepareQueue(services);
  await enqueueWaiting(database);
  await Promise.all([
    repeatedly(() => take("operation", jobsAtOnce, runJob, services, stopping)),
    // Shards have places of their own, since the jobs that wait for them may fill all the others.
    repeatedly(() => take("shard", workers.threads, runShard, services, stopping)),
    repeatedly(async () => {
      await requeueAbandoned(database).catch(reportFault);
      for (const chore of CHORES) await chore(database.pool).catch(reportFault);
    }),
  ]);
}

/** Returns when `stopping`, or when graphile-worker gives up after a long outage. */
async function take<Operation>(
  task: QueueTask,
  concurrency: number,
  perform: (
    services: Services,
    attempt: Attempt,
    given: Operation,
    stop: AbortSignal,
  ) => Promise<void>,
  services: Services,
  stopping: AbortSignal,
): Promise<void> {
  const runner = await run({
    ...(await queueOptions(services)),
    preset: RETRIED_RELEASES,
    concurrency,
    noHandleSignals: true,
    parsedCronItems: [],
    taskList: {
      async [task](payload: unknown) {
        const attempt = await startAttempt(services.database.pool, (payload as { id: string }).id);
        if (attempt?.operation)
          await perform(services, attempt, JSON.parse(attempt.operation) as Operation, stopping);
      },
    },
  });
  const stop = (): void => void runner.stop().catch(() => {});
  stopping.addEventListener("abort", stop);
  if (stopping.aborted) stop();
  await runner.promise.finally(() => stopping.removeEventListener("abort", stop));
}
