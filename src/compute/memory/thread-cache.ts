// Each thread has a small cache of its own, which follows the process's `Cache` in freeing memory.
import { LRUCache } from "lru-cache";
import { collectGarbage } from "./collect-garbage.ts";

/** What the process has freed since it started. */
export interface Freed {
  readonly bytes: number;
  /** How often something large had to be dropped to make room. */
  readonly evictions: number;
}

/** V8 does not count shared memory, so a thread with a small heap would never collect an old snapshot. */
const BYTES_PER_COLLECTION = 128 * 2 ** 20;

const kept = new LRUCache<string, object>({ max: 24 });
const freedHere = { bytes: 0, evictions: 0 };

/**
 * Each message to a thread arrives as new objects. This gives the next task the same object as the
 * last, so that what was memoized for it is still there.
 */
export function keptInThread<T extends object>(key: string, make: () => T): T {
  let value = kept.get(key) as T | undefined;
  if (!value) kept.set(key, (value = make()));
  return value;
}

export function forgetInThread(keyPrefix: string): void {
  for (const key of Array.from(kept.keys())) if (key.startsWith(keyPrefix)) kept.delete(key);
}

/**
 * Frees on this thread what the process has freed, if that is enough to matter. It returns whether
 * it did.
 */
export function freeInThread({ bytes, evictions }: Freed): boolean {
  const hasEvicted = evictions > freedHere.evictions;
  if (hasEvicted) kept.clear();
  freedHere.evictions = evictions;
  if (bytes - freedHere.bytes < BYTES_PER_COLLECTION) return hasEvicted;
  freedHere.bytes = bytes;
  collectGarbage();
  return true;
}
