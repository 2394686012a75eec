import { setTimeout as sleep } from "node:timers/promises";
import { run, type Runner } from "graphile-worker";
import type { Services } from "../../compute/services.ts";
import { deleteExpiredJobs, requeueAbandoned, startAttempt } from "../../store/jobs/jobs.ts";
import type { Attempt, QueueTask } from "../../store/jobs/jobs.ts";
import { deleteShardsOfFinishedJobs } from "../../store/jobs/shards.ts";
import { deleteExpiredFiles } from "../../store/jobs/stored-files.ts";
import { queueOptions } from "./queue.ts";
import { runJob } from "./run-job.ts";
import { runShard } from "./run-shard.ts";

const MAX_JOBS_AT_ONCE = 4;
const UPKEEP_MILLISECONDS = 10_000;
const CHORES = [
  requeueAbandoned,
  deleteShardsOfFinishedJobs,
  deleteExpiredJobs,
  deleteExpiredFiles,
];

/** Takes jobs and shards from the queue until `stopping`, and meanwhile clears up after dead processes. */
export async function workOnJobs(services: Services, stopping: AbortSignal): Promise<void> {
  const { threads } = services.workers;
  // Shards have places of their own, since the jobs that wait for them may fill all the others.
  const runners = [
    await take("shard", threads, runShard, services, stopping),
    await take("operation", Math.min(threads, MAX_JOBS_AT_ONCE), runJob, services, stopping),
  ];
  while (!stopping.aborted) {
    for (const chore of CHORES) await chore(services.database.pool).catch(services.reportFault);
    await sleep(UPKEEP_MILLISECONDS, undefined, { signal: stopping }).catch(() => {});
  }
  await Promise.all(runners.map((runner) => runner.stop()));
}

async function take(
  task: QueueTask,
  concurrency: number,
  perform: (services: Services, attempt: Attempt, given: never, stop: AbortSignal) => Promise<void>,
  services: Services,
  stopping: AbortSignal,
): Promise<Runner> {
  return run({
    ...(await queueOptions(services)),
    concurrency,
    noHandleSignals: true,
    parsedCronItems: [],
    taskList: {
      async [task](payload: unknown) {
        const attempt = await startAttempt(services.database.pool, (payload as { id: string }).id);
        if (attempt?.operation)
          await perform(services, attempt, JSON.parse(attempt.operation) as never, stopping);
      },
    },
  });
}
