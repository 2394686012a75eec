import { EventEmitter, once } from "node:events";
import { FolkscopeError } from "../../basics/errors.ts";

export const MEGABYTE = 2 ** 20;

const SHARE_ALWAYS_KEPT = 0.1;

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

/**
 * The memory of running computations, and of the indexes that threads keep for live answers.
 * Computations that fit alone but not together take turns, and kept indexes give way to both.
 */
export class WorkingMemory {
  private readonly budget: number;
  private readonly dropKept: (bytes: number) => void;
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private reserved = 0;
  private kept = 0;

  constructor(budgetBytes: number, dropKept: (bytes: number) => void) {
    this.budget = budgetBytes;
    this.dropKept = dropKept;
  }

  /** Someone waits for a live answer, so this does not wait for a computation to end. */
  keep(demand: Demand): void {
    this.requireRoom(demand);
    this.makeRoom(demand);
    this.kept += demand.bytes;
  }

  async reserve<T>(demand: Demand, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    this.requireRoom(demand);
    while (this.reserved + demand.bytes > this.budget) {
      await once(this.changes, "freed", { signal }).catch(() => signal.throwIfAborted());
    }
    this.makeRoom(demand);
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

  private requireRoom(demand: Demand): void {
    requireRoom(demand, this.budget, "FOLKSCOPE_WORK_MB");
  }

  private makeRoom({ bytes }: Demand): void {
    // Beside computations that fill the budget, threads would otherwise drop each other's indexes for ever.
    const isWorthDropping = this.kept > SHARE_ALWAYS_KEPT * this.budget;
    if (!isWorthDropping || this.reserved + this.kept + bytes <= this.budget) return;
    this.dropKept(this.kept);
    this.kept = 0;
  }
}
