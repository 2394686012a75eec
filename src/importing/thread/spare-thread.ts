import { getHeapStatistics } from "node:v8";
import { Worker } from "node:worker_threads";

/**
 * The thread's heap is as large as that of the process, which NODE_OPTIONS=--max-old-space-size
 * sets.
 */
export const HEAP_MEGABYTES: number = Math.round(getHeapStatistics().heap_size_limit / 2 ** 20);

/** Most records are garbage within a batch, and a large young generation lets them die there. */
const YOUNG_MEGABYTES = 96;

/** Starting a thread takes longer than a small import, so one is kept ready. */
let spare: Worker | undefined;

/** Starts the next import's thread, which then loads its code while the caller does other things. */
export function prepareThread(): void {
  spare ??= startThread();
}

export function takeThread(): Worker {
  const thread = spare ?? startThread();
  spare = undefined;
  thread.ref();
  return thread;
}

/** Keeps a thread that has finished a small import for the next one. */
export function keepThread(thread: Worker): void {
  thread.unref();
  if (spare) void thread.terminate();
  else spare = thread;
}

function startThread(): Worker {
  // The script is found through the package, since this file itself may have been bundled elsewhere.
  const script = new URL("bundle/import-thread.js", import.meta.resolve("folkscope"));
  const thread = new Worker(script, {
    resourceLimits: {
      maxOldGenerationSizeMb: HEAP_MEGABYTES,
      maxYoungGenerationSizeMb: YOUNG_MEGABYTES,
    },
  });
  thread.unref();
  const forget = (): void => {
    if (spare === thread) spare = undefined;
  };
  return thread.on("error", forget).on("exit", forget);
}
