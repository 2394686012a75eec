import { getHeapStatistics } from "node:v8";
import { MessageChannel } from "node:worker_threads";
import { Piscina } from "piscina";
import { FolkscopeError } from "../basics/errors.ts";
import { FairShares, type Share } from "../basics/fair-shares.ts";
import type { Progress } from "../basics/progress.ts";
import { catchUp, type Released } from "./memory/garbage.ts";
import { MEGABYTE, WorkingMemory } from "./memory/memory-budget.ts";
import type { Lane, Task } from "./task.ts";
import type { Assignment, Outcome } from "./worker.ts";

/** Who waits for some work: how they cancel it, and where its progress goes. */
export interface Caller {
  readonly signal: AbortSignal;
  readonly progress: Progress;
  /** Absent for the process's own work, and on the command line. */
  readonly share?: Share;
}

/** The worker threads, which start when first needed. */
export class Workers {
  /** How many one client can keep busy in each lane. There are as many again for the others. */
  readonly threads: number;
  private readonly shares: Record<Lane, FairShares>;
  private readonly memory: WorkingMemory;
  private readonly pools: Partial<Record<Lane, Piscina<Assignment, Outcome>>> = {};
  private released: Released = { bytes: 0, evictions: 0 };

  constructor(threads: number, budgetBytes: number) {
    this.threads = threads;
    this.shares = {
      // Half, so that a front-end's one large request leaves room for its small ones.
      quick: new FairShares(2 * threads, Math.ceil(threads / 2)),
      heavy: new FairShares(2 * threads, threads),
    };
    this.memory = new WorkingMemory(budgetBytes, (bytes) => this.release(bytes, true));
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
    const run = (): Promise<Outcome> => {
      const assignment = { module, name, input, released: this.released };
      // Cancelling ends the thread, which would cost more than a quick task does.
      return task.lane === "quick" ? pool.run(assignment) : runHeavy(pool, assignment, caller);
    };
    const demand = task.demand?.(input);
    if (demand && task.lane === "quick") this.memory.keep(demand);
    let outcome: Outcome;
    try {
      const isReserved = demand && task.lane === "heavy";
      outcome = await (isReserved ? this.memory.reserve(demand, caller.signal, run) : run());
    } catch (error) {
      throw asOutOfMemory(error, name) ?? error;
    }
    if ("output" in outcome) return outcome.output as Output;
    throw new FolkscopeError(outcome.code, outcome.message);
  }

  /** Has every thread let go of what the cache has. A busy one does so before its next task. */
  release(bytes: number, isLargeEviction: boolean): void {
    const evictions = this.released.evictions + Number(isLargeEviction);
    this.released = { bytes: this.released.bytes + bytes, evictions };
    // Later, when the caller no longer refers to it either.
    setImmediate(() => {
      if (!catchUp(this.released)) return;
      for (const pool of Object.values(this.pools)) {
        for (let idle = pool.idleThreads; idle > 0; idle--)
          pool.run(this.released as never, { name: "letGo" }).catch(() => {});
      }
    });
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.pools).map((pool) => pool.destroy()));
  }

  private pool(lane: Lane): Piscina<Assignment, Outcome> {
    return (this.pools[lane] ??= new Piscina<Assignment, Outcome>({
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
  pool: Piscina<Assignment, Outcome>,
  assignment: Assignment,
  { signal, progress }: Caller,
): Promise<Outcome> {
  const { port1, port2: progressPort } = new MessageChannel();
  port1.on("message", ([step, share]: Parameters<Progress>) => progress(step, share));
  try {
    return await pool.run(
      { ...assignment, progressPort },
      { signal, transferList: [progressPort] },
    );
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    port1.close();
  }
}

/** A thread whose heap is full ends alone, and the pool starts another. */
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
