import { setTimeout as sleep } from "node:timers/promises";
import { run } from "graphile-worker";
import type { Services } from "../../compute/services.ts";
import { deleteExpiredJobs, QUEUE_TASK, requeueAbandoned, startAttempt } from "../../store/jobs.ts";
import { deleteExpiredFiles } from "../../store/stored-files.ts";
import { queueOptions } from "./queue.ts";
import { runJob, type JobOperation } from "./run-job.ts";

const UPKEEP_MILLISECONDS = 10_000;

/** Takes jobs from the queue until `stopping`, and meanwhile clears up after dead processes. */
export async function workOnJobs(services: Services, stopping: AbortSignal): Promise<void> {
  const runner = await run({
    ...(await queueOptions(services)),
    concurrency: Math.min(services.workers.threads, 4),
    noHandleSignals: true,
    parsedCronItems: [],
    taskList: {
      async [QUEUE_TASK](payload) {
        const attempt = await startAttempt(services.database.pool, (payload as { id: string }).id);
        if (attempt?.operation)
          await runJob(services, attempt, JSON.parse(attempt.operation) as JobOperation, stopping);
      },
    },
  });
  while (!stopping.aborted) {
    for (const chore of [requeueAbandoned, deleteExpiredJobs, deleteExpiredFiles]) {
      await chore(services.database.pool).catch(services.reportFault);
    }
    await sleep(UPKEEP_MILLISECONDS, undefined, { signal: stopping }).catch(() => {});
  }
  await runner.stop();
}
