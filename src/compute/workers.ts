import { getHeapStatistics } from "node:v8";
import { MessageChannel } from "node:worker_threads";
import { Piscina } from "piscina";
import { FolkscopeError } from "../basics/errors.ts";
import { FairShares, type Share } from "../basics/fair-shares.ts";
import type { Progress } from "../basics/progress.ts";
import { MEGABYTE, WorkingMemory } from "./memory/memory-budget.ts";
import { freeInThread, type Freed } from "./memory/thread-cache.ts";
import type { Lane, Task } from "./task.ts";
import type { TaskMessage, TaskResult } from "./worker.ts";

/** Who waits for some work: how they cancel it, and where its progress goes. */
export interface Caller {
  readonly signal: AbortSignal;
  readonly progress: Progress;
  /** Whose fair share of threads the work counts towards. The process's own work and commands have none. */
  readonly share?: Share;
}

/** The worker threads, which start when first needed. */
export class Workers {
  /**
   * How many threads one client can keep busy in a lane. Each lane has twice as many, for other
   * clients.
   */
  readonly threads: number;
  private readonly shares: Record<Lane, FairShares>;
  private readonly memory: WorkingMemory;
  private readonly pools: Partial<Record<Lane, Piscina<TaskMessage, TaskResult>>> = {};
  private freed: Freed = { bytes: 0, evictions: 0 };

  constructor(threads: number, budgetBytes: number) {
    this.threads = threads;
    this.shares = {
      // One operation gets only half, so that a client's large request leaves room for its small ones.
      quick: new FairShares(2 * threads, Math.ceil(threads / 2)),
      heavy: new FairShares(2 * threads, threads),
    };
    this.memory = new WorkingMemory(budgetBytes, (bytes) => this.free(bytes, true));
  }

  run<Input, Output>(task: Task<Input, Output>, input: Input, caller: Caller): Promise<Output> {
    const { signal, share = { client: "the server" } } = caller;
    return this.shares[task.lane].run(share, signal, () => this.runNow(task, input, caller));
  }

  private async runNow<Input, Output>(
    task: Task<Input, Output>,
    input: Input,
    caller: Caller,
  ): Promise<Output> {
    const pool = this.pool(task.lane);
    const { module, name } = task;
    const run = (): Promise<TaskResult> => {
      const message = { module, name, input, freed: this.freed };
      // Cancelling ends the thread, which would cost more than a quick task does.
      return task.lane === "quick" ? pool.run(message) : runHeavy(pool, message, caller);
    };
    const estimate = task.memory?.(input);
    if (estimate && task.lane === "quick") this.memory.keep(estimate);
    let result: TaskResult;
    try {
      const isReserved = estimate && task.lane === "heavy";
      result = await (isReserved ? this.memory.reserve(estimate, caller.signal, run) : run());
    } catch (error) {
      throw asOutOfMemory(error, name) ?? error;
    }
    if ("output" in result) return result.output as Output;
    throw new FolkscopeError(result.code, result.message);
  }

  /** Tells every thread that memory can be freed. A busy thread frees it before its next task. */
  free(bytes: number, isLargeEviction: boolean): void {
    const evictions = this.freed.evictions + Number(isLargeEviction);
    this.freed = { bytes: this.freed.bytes + bytes, evictions };
    // The caller may still refer to the memory, so the collection waits until it has returned.
    setImmediate(() => {
      if (!freeInThread(this.freed)) return;
      for (const pool of Object.values(this.pools)) {
        for (let idle = pool.idleThreads; idle > 0; idle--)
          pool.run(this.freed as never, { name: "free" }).catch(() => {});
      }
    });
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.pools).map((pool) => pool.destroy()));
  }

  private pool(lane: Lane): Piscina<TaskMessage, TaskResult> {
    return (this.pools[lane] ??= new Piscina<TaskMessage, TaskResult>({
      filename: new URL("worker.js", import.meta.url).href,
      minThreads: 0,
      maxThreads: 2 * this.threads,
      // Ending an idle thread is what frees the snapshots that it still refers to.
      idleTimeout: lane === "quick" ? 600_000 : 60_000,
      // Only Linux keeps a nice value for each thread. On macOS it would slow the whole process.
      niceIncrement: lane === "heavy" && process.platform === "linux" ? 10 : 0,
      recordTiming: false,
    }));
  }
}

async function runHeavy(
  pool: Piscina<TaskMessage, TaskResult>,
  message: TaskMessage,
  { signal, progress }: Caller,
): Promise<TaskResult> {
  const { port1, port2: progressPort } = new MessageChannel();
  port1.on("message", ([step, share]: Parameters<Progress>) => progress(step, share));
  try {
    return await pool.run({ ...message, progressPort }, { signal, transferList: [progressPort] });
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    port1.close();
  }
}

/** A full heap ends only its own thread, which the pool replaces, so it is an ordinary error. */
function asOutOfMemory(error: unknown, task: string): FolkscopeError | undefined {
  const { code, message } = error as NodeJS.ErrnoException;
  const isHeapFull = code === "ERR_WORKER_OUT_OF_MEMORY";
  if (!isHeapFull && message !== "Array buffer allocation failed") return undefined;
  const heap = Math.round(getHeapStatistics().heap_size_limit / MEGABYTE);
  const problem = isHeapFull
    ? `more than a thread's heap of ${heap} MB. Raise NODE_OPTIONS=--max-old-space-size`
    : "more memory than the system would give. Use a larger machine";
  return new FolkscopeError(
    "LIMIT_EXCEEDED",
    `The task "${task}" needs ${problem}, or work on a sample.`,
  );
}
