import { setTimeout as sleep } from "node:timers/promises";
import type { Progress } from "../basics/progress.ts";
import { queueShards, shardStates } from "../store/jobs/shards.ts";
import type { Services } from "./services.ts";

const WATCH_MILLISECONDS = 40;
const RETRY_MILLISECONDS = 1000;

interface Waiter {
  readonly progress: Progress;
  readonly end: () => void;
}

/** Queues a job's shards and waits for them, with one statement at a time for all of them. */
export class ShardQueue {
  private readonly services: Services;
  private readonly jobId: string;
  private readonly signal: AbortSignal;
  private readonly unqueued = new Map<string, string>();
  private readonly waiting = new Map<string, Waiter[]>();
  private isWatching = false;

  constructor(services: Services, jobId: string, signal: AbortSignal) {
    this.services = services;
    this.jobId = jobId;
    this.signal = signal;
  }

  /** Returns when the shard has succeeded, failed or been deleted. */
  async run(name: string, operation: string, progress: Progress): Promise<void> {
    await new Promise<void>((end) => {
      if (!this.waiting.has(name)) this.unqueued.set(name, operation);
      this.waiting.set(name, [...(this.waiting.get(name) ?? []), { progress, end }]);
      if (!this.isWatching) void this.watch();
    });
    this.signal.throwIfAborted();
  }

  private async watch(): Promise<void> {
    this.isWatching = true;
    await sleep(0);
    while (this.waiting.size > 0 && !this.signal.aborted) {
      // The shards run on through a lost connection, and so does the wait.
      const pause = await this.look().then(
        () => WATCH_MILLISECONDS,
        (error: unknown) => (this.services.reportFault(error), RETRY_MILLISECONDS),
      );
      await sleep(pause);
    }
    for (const name of this.waiting.keys()) this.end(name);
    this.isWatching = false;
  }

  private async look(): Promise<void> {
    const { database } = this.services;
    const [names, fresh] = [[...this.waiting.keys()], new Map(this.unqueued)];
    if (fresh.size > 0) await queueShards(database, this.jobId, fresh);
    for (const name of fresh.keys()) this.unqueued.delete(name);

    const ended = new Set(names);
    for (const { name, status, step, progress } of await shardStates(
      database.pool,
      this.jobId,
      names,
    )) {
      if (status === "QUEUED" || status === "RUNNING") ended.delete(name);
      if (step) this.waiting.get(name)?.forEach((waiter) => waiter.progress(step, progress));
    }
    for (const name of ended) this.end(name);
  }

  private end(name: string): void {
    this.waiting.get(name)?.forEach((waiter) => waiter.end());
    this.waiting.delete(name);
  }
}
