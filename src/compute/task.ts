import type { Progress } from "../basics/progress.ts";
import type { MemoryEstimate } from "./memory/memory-budget.ts";
import type { ComputeContext } from "./services.ts";

/**
 * The "quick" lane is for answers that someone expects within a fraction of a second. The "heavy"
 * lane has other threads at a lower priority, so it delays no quick answer. Its tasks can be cancelled.
 */
export type Lane = "quick" | "heavy";

/** A function that runs on a worker thread. Its input and output are plain data. */
export interface Task<Input, Output> {
  /** The `import.meta.url` of the module that defines it, which the worker imports. */
  readonly module: string;
  readonly name: string;
  readonly lane: Lane;
  /** The memory that a heavy task takes while it runs, or that a quick one's thread keeps afterwards. */
  memory?(input: Input): MemoryEstimate | undefined;
  run(input: Input, progress: Progress): Output | Promise<Output>;
}

export const definedTasks = new Map<string, Task<unknown, unknown>>();

export function defineTask<Input, Output>(task: Task<Input, Output>): Task<Input, Output> {
  definedTasks.set(task.name, task);
  return task;
}

export function runTask<Input, Output>(
  context: ComputeContext,
  task: Task<Input, Output>,
  input: Input,
): Promise<Output> {
  return context.workers.run(task, input, context);
}

/** Runs a task unless its result is in the cache. The key must name the data's version and the input. */
export function cachedTask<Input, Output extends object>(
  context: ComputeContext,
  key: string,
  task: Task<Input, Output>,
  input: Input,
): Promise<Output> {
  return context.cache.remember(key, context, (caller) => context.workers.run(task, input, caller));
}
