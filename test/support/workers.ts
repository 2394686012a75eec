import { once } from "node:events";
import { onTestFinished } from "vitest";
import { spawnFolkscope } from "./processes.ts";

/** Runs `folkscope worker` until the test ends. The returned function stops it sooner, by a signal. */
export function startWorker(env) {
  const worker = spawnFolkscope(["worker"], env, { stdio: "ignore" });
  const closed = once(worker, "close");
  const stop = (signal) => (worker.kill(signal), closed);
  onTestFinished(() => stop("SIGTERM"));
  return stop;
}

/** Spares a test the wait until dead processes' jobs count as abandoned. */
export function skipSilence(pool) {
  return pool.query("UPDATE jobs SET heard_from_at = heard_from_at - interval '21 seconds'");
}
