import { MessageChannel } from "node:worker_threads";
import { Piscina } from "piscina";
import { FolkscopeError } from "../basics/errors.ts";
import type { Progress } from "../basics/progress.ts";
import { releasedBytes } from "./garbage.ts";
import type { Lane, Task } from "./task.ts";
import type { Assignment, Outcome } from "./worker.ts";

/** Who waits for some work: how they cancel it, and where its progress goes. */
export interface Caller {
  readonly signal: AbortSignal;
  readonly progress: Progress;
}

const MAX_WAITING_TASKS = 4096;

/** The worker threads, which start when first needed. */
export class Workers {
  /** In each lane. */
  readonly threads: number;
  private readonly pools: Partial<Record<Lane, Piscina<Assignment, Outcome>>> = {};

  constructor(threads: number) {
    this.threads = threads;
  }

  async run<Input, Output>(
    task: Task<Input, Output>,
    input: Input,
    caller: Caller,
  ): Promise<Output> {
    caller.signal.throwIfAborted();
    const pool = this.pool(task.lane);
    if (pool.queueSize >= MAX_WAITING_TASKS) {
      const message = `The queue is at its limit of ${MAX_WAITING_TASKS} computations. Try again later.`;
      throw new FolkscopeError("LIMIT_EXCEEDED", message);
    }
    const assignment = { module: task.module, name: task.name, input, released: releasedBytes() };
    // Cancelling ends the thread, which would cost more than a quick task does.
    const outcome = await (task.lane === "quick"
      ? pool.run(assignment)
      : runHeavy(pool, assignment, caller));
    if ("output" in outcome) return outcome.output as Output;
    throw new FolkscopeError(outcome.code, outcome.message);
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.pools).map((pool) => pool.destroy()));
  }

  private pool(lane: Lane): Piscina<Assignment, Outcome> {
    return (this.pools[lane] ??= new Piscina<Assignment, Outcome>({
      filename: new URL("worker.js", import.meta.url).href,
      minThreads: 0,
      maxThreads: this.threads,
      // Ending an idle thread is what frees the snapshots that it still refers to.
      idleTimeout: lane === "quick" ? 600_000 : 60_000,
      niceIncrement: lane === "quick" ? 0 : 10,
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
