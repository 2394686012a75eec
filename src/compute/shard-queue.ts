import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Progress } from "../basics/progress.ts";
import { queueShards, shardResult, shardStates } from "../store/jobs/shards.ts";
import { fromPieces, RELEASE } from "./serialize.ts";
import type { Services } from "./services.ts";
import type { ShardInput } from "./shards.ts";

const WATCH_MILLISECONDS = 40;
const RETRY_MILLISECONDS = 1000;

/** What a shard's row in the database says to do. */
export interface ShardOperation {
  readonly release: string;
  readonly kind: string;
  readonly input: ShardInput;
}

interface Waiter {
  readonly progress: Progress;
  readonly end: () => void;
}

/** Queues one job's shards, and polls the database for all of them together until they have ended. */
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

  /** Waits for a shard's result, which is `undefined` if it has failed or been deleted. */
  async resultOf(kind: string, input: ShardInput, progress: Progress): Promise<unknown> {
    const operation = JSON.stringify({ release: RELEASE, kind, input } satisfies ShardOperation);
    // The same work always has the same name, so a job that starts again finds its finished shards.
    const name = `${kind} ${createHash("sha256").update(operation).digest("hex")}`;
    await new Promise<void>((end) => {
      if (!this.waiting.has(name)) this.unqueued.set(name, operation);
      this.waiting.set(name, [...(this.waiting.get(name) ?? []), { progress, end }]);
      if (!this.isWatching) void this.watch();
    });
    // The job is over, but another caller may wait for the same work, which then runs here.
    if (this.signal.aborted) return undefined;
    return fromPieces(shardResult(this.services.database.pool, this.jobId, name));
  }

  private async watch(): Promise<void> {
    this.isWatching = true;
    // Shards that are asked for in the same tick are queued by one statement.
    await sleep(0);
    while (this.waiting.size > 0 && !this.signal.aborted) {
      // Other processes go on working if this one loses its connection, so it keeps polling.
      const pause = await this.poll().then(
        () => WATCH_MILLISECONDS,
        (error: unknown) => (this.services.reportFault(error), RETRY_MILLISECONDS),
      );
      await sleep(pause);
    }
    for (const name of this.waiting.keys()) this.end(name);
    this.isWatching = false;
  }

  private async poll(): Promise<void> {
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
