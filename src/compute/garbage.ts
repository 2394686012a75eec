import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

// V8 does not count shared memory towards its next collection, so a thread with a small heap would
// hold on to every snapshot it ever saw. Each thread is therefore told how much has been let go.

const BYTES_PER_COLLECTION = 128 * 2 ** 20;

let released = 0;
let releasedAtCollection = 0;

/** All that this process has let go of so far. */
export function releasedBytes(): number {
  return released;
}

export function noteReleased(bytes: number): void {
  released += bytes;
  // Later, when the caller no longer refers to it either.
  setImmediate(() => collectIfDue(released));
}

export function collectIfDue(releasedNow: number): void {
  if (releasedNow - releasedAtCollection < BYTES_PER_COLLECTION) return;
  releasedAtCollection = releasedNow;
  setFlagsFromString("--expose-gc");
  (runInNewContext("gc") as () => void)();
}
