import { LRUCache } from "lru-cache";
import { Folksonomy, type FolksonomyData } from "../folksonomy/folksonomy.ts";

/** One version of a data set's posts, in the form that is sent to a task. */
export interface Snapshot {
  /** Names the data set and its version: the start of the cache key of anything computed from it. */
  readonly key: string;
  readonly version: number;
  readonly data: FolksonomyData;
}

export function snapshotOf(
  { id, version }: { id: number; version: number },
  data: FolksonomyData,
): Snapshot {
  return { key: `${id}@${version}`, version, data };
}

export function folksonomyOf(snapshot: Snapshot): Folksonomy {
  forgetEarlierVersion(snapshot);
  return keptInThread(`${snapshot.key} folksonomy`, () => new Folksonomy(snapshot.data));
}

const kept = new LRUCache<string, object>({ max: 24 });
const latestVersions = new LRUCache<string, number>({ max: 24 });

/**
 * Each message to a thread arrives as new objects. This gives the next task the same object as the
 * last, so that what was derived from it is still there.
 */
export function keptInThread<T extends object>(key: string, make: () => T): T {
  let value = kept.get(key) as T | undefined;
  if (!value) kept.set(key, (value = make()));
  return value;
}

export function forgetKeptInThread(): void {
  kept.clear();
}

/** Under steady writes, what a thread derived from each earlier version would otherwise pile up. */
function forgetEarlierVersion({ key, version }: Snapshot): void {
  const dataset = key.slice(0, key.indexOf("@"));
  const earlier = latestVersions.get(dataset) ?? version;
  if (earlier > version) return;
  latestVersions.set(dataset, version);
  if (earlier === version) return;
  for (const old of Array.from(kept.keys()))
    if (old.startsWith(`${dataset}@${earlier} `)) kept.delete(old);
}
