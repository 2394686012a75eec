import type { MessagePort } from "node:worker_threads";
import { FolkscopeError, type ErrorCode } from "../basics/errors.ts";
import { ignoreProgress, type Progress } from "../basics/progress.ts";
import { catchUp, type Released } from "./memory/garbage.ts";
import { definedTasks, type Task } from "./task.ts";

export interface Assignment {
  readonly module: string;
  readonly name: string;
  readonly input: unknown;
  readonly released: Released;
  readonly progressPort?: MessagePort;
}

/** An error loses its class between threads, so one that is meant for the user travels as data. */
export type Outcome = { output: unknown } | { code: ErrorCode; message: string };

const PROGRESS_INTERVAL_MILLISECONDS = 100;

export default async function perform({
  module,
  name,
  input,
  released,
  progressPort,
}: Assignment): Promise<Outcome> {
  catchUp(released);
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

/** For an idle thread, which has no next task to learn it from. */
export function letGo(released: Released): void {
  catchUp(released);
}
