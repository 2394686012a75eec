import { EventEmitter, once } from "node:events";
import { FolkscopeError } from "../../basics/errors.ts";

export const MEGABYTE = 2 ** 20;

/** Without this, while computations fill the budget, every quick task would drop the last one's index. */
const SHARE_ALWAYS_KEPT = 0.1;

/** The memory that some work is expected to take. */
export interface MemoryEstimate {
  /** The subject of a sentence, such as "Training PITF". */
  readonly work: string;
  readonly bytes: number;
}

/** Refuses work that needs more than the environment variable `variable` allows. */
export function requireRoom(
  { work, bytes }: MemoryEstimate,
  budget: number,
  variable: string,
): void {
  if (bytes <= budget) return;
  throw new FolkscopeError(
    "LIMIT_EXCEEDED",
    `${work} needs about ${Math.ceil(bytes / MEGABYTE)} MB, but ${variable} is ` +
      `${Math.floor(budget / MEGABYTE)}. Raise it where the machine has the memory, or work on a sample.`,
  );
}

/**
 * The budget for running computations, and for the indexes that threads keep between quick answers.
 * Computations that fit alone but not together take turns. Kept indexes are dropped to make room.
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

  /**
   * Counts an index that a quick task will keep. It never waits for room, since a user waits for
   * the answer.
   */
  keep(estimate: MemoryEstimate): void {
    this.requireRoom(estimate);
    this.makeRoom(estimate);
    this.kept += estimate.bytes;
  }

  async reserve<T>(
    estimate: MemoryEstimate,
    signal: AbortSignal,
    work: () => Promise<T>,
  ): Promise<T> {
    this.requireRoom(estimate);
    while (this.reserved + estimate.bytes > this.budget) {
      await once(this.changes, "freed", { signal }).catch(() => signal.throwIfAborted());
    }
    this.makeRoom(estimate);
    // Whole bytes, so that the sum returns to exactly 0.
    const bytes = Math.floor(estimate.bytes);
    this.reserved += bytes;
    try {
      return await work();
    } finally {
      this.reserved -= bytes;
      this.changes.emit("freed");
    }
  }

  private requireRoom(estimate: MemoryEstimate): void {
    requireRoom(estimate, this.budget, "FOLKSCOPE_WORK_MB");
  }

  private makeRoom({ bytes }: MemoryEstimate): void {
    const isWorthDropping = this.kept > SHARE_ALWAYS_KEPT * this.budget;
    if (!isWorthDropping || this.reserved + this.kept + bytes <= this.budget) return;
    this.dropKept(this.kept);
    this.kept = 0;
  }
}
