import type { MessagePort } from "node:worker_threads";
import { FolkscopeError, type ErrorCode } from "../basics/errors.ts";
import { ignoreProgress, type Progress } from "../basics/progress.ts";
import { freeInThread, type Freed } from "./memory/thread-cache.ts";
import { definedTasks, type Task } from "./task.ts";

export interface TaskMessage {
  readonly module: string;
  readonly name: string;
  readonly input: unknown;
  readonly freed: Freed;
  readonly progressPort?: MessagePort;
}

/** An error loses its class between threads, so one that is meant for the user travels as data. */
export type TaskResult = { output: unknown } | { code: ErrorCode; message: string };

const PROGRESS_INTERVAL_MILLISECONDS = 100;

export default async function perform({
  module,
  name,
  input,
  freed,
  progressPort,
}: TaskMessage): Promise<TaskResult> {
  freeInThread(freed);
  if (!definedTasks.has(name)) await import(module);
  const task = definedTasks.get(name) as Task<unknown, unknown>;
  try {
    return {
      output: await task.run(input, progressPort ? progressTo(progressPort) : ignoreProgress),
    };
  } catch (error) {
    if (error instanceof FolkscopeError) return { code: error.code, message: error.message };
    throw error;
  }
}

function progressTo(port: MessagePort): Progress {
  let lastSent = -Infinity;
  return (step, share) => {
    if (performance.now() - lastSent < PROGRESS_INTERVAL_MILLISECONDS) return;
    lastSent = performance.now();
    port.postMessage([step, share]);
  };
}

/** Called on idle threads. A busy thread learns what was freed with its next task. */
export function free(freed: Freed): void {
  freeInThread(freed);
}
