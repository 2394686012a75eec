import type { Progress } from "../basics/progress.ts";
import type { Demand } from "./memory/memory-budget.ts";

/**
 * "quick" is for answers that someone waits for, within a fraction of a second. "heavy" work has
 * threads of its own at a lower priority, so it delays none of those, and it can be cancelled.
 */
export type Lane = "quick" | "heavy";

/** A function that runs on a worker thread. Its input and output are plain data. */
export interface Task<Input, Output> {
  /** The `import.meta.url` of the module that defines it, which the worker imports. */
  readonly module: string;
  readonly name: string;
  readonly lane: Lane;
  /** The memory that a heavy task takes while it runs, or that a quick one leaves with its thread. */
  demand?(input: Input): Demand | undefined;
  run(input: Input, progress: Progress): Output | Promise<Output>;
}

export const definedTasks = new Map<string, Task<unknown, unknown>>();

export function defineTask<Input, Output>(task: Task<Input, Output>): Task<Input, Output> {
  definedTasks.set(task.name, task);
  return task;
}
