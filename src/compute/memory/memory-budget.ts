import { EventEmitter, once } from "node:events";
import { FolkscopeError } from "../../basics/errors.ts";

export const MEGABYTE = 2 ** 20;

/** The memory that some work is expected to take. */
export interface Demand {
  /** The subject of a sentence, such as "Training PITF". */
  readonly work: string;
  readonly bytes: number;
}

/** Refuses a demand above what the environment variable `variable` allows. */
export function requireRoom({ work, bytes }: Demand, budget: number, variable: string): void {
  if (bytes <= budget) return;
  throw new FolkscopeError(
    "LIMIT_EXCEEDED",
    `${work} needs about ${Math.ceil(bytes / MEGABYTE)} MB, but ${variable} is ` +
      `${Math.floor(budget / MEGABYTE)}. Raise it where the machine has the memory, or work on a sample.`,
  );
}

/** The memory of running computations. Those that fit alone but not together take turns. */
export class WorkingMemory {
  private readonly budget: number;
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private reserved = 0;

  constructor(budgetBytes: number) {
    this.budget = budgetBytes;
  }

  requireRoom(demand: Demand): void {
    requireRoom(demand, this.budget, "FOLKSCOPE_WORK_MB");
  }

  async reserve<T>(demand: Demand, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    this.requireRoom(demand);
    while (this.reserved + demand.bytes > this.budget) {
      await once(this.changes, "freed", { signal }).catch(() => signal.throwIfAborted());
    }
    // Whole bytes, so that the sum returns to exactly 0.
    const bytes = Math.floor(demand.bytes);
    this.reserved += bytes;
    try {
      return await work();
    } finally {
      this.reserved -= bytes;
      this.changes.emit("freed");
    }
  }
}
