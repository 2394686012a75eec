import { forgetKeptInThread } from "../snapshot.ts";
import { collectGarbage } from "./collect-garbage.ts";

// Threads keep what they were sent and what they derived from it, and V8 does not count shared memory
// towards its next collection. So a thread with a small heap would hold on to every snapshot it ever saw.

/** What the process has let go of since it started. */
export interface Released {
  readonly bytes: number;
  /** How often something large has had to leave the cache. */
  readonly evictions: number;
}

const BYTES_PER_COLLECTION = 128 * 2 ** 20;

const seen = { bytes: 0, evictions: 0 };

/** Makes this thread let go as well, and says whether it was time to. */
export function catchUp({ bytes, evictions }: Released): boolean {
  const hasEvicted = evictions > seen.evictions;
  if (hasEvicted) forgetKeptInThread();
  seen.evictions = evictions;
  if (bytes - seen.bytes < BYTES_PER_COLLECTION) return hasEvicted;
  seen.bytes = bytes;
  collectGarbage();
  return true;
}
