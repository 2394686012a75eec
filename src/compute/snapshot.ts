import { LRUCache } from "lru-cache";
import { Folksonomy, type FolksonomyData } from "../folksonomy/folksonomy.ts";
import { forgetInThread, keptInThread } from "./memory/thread-cache.ts";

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

const latestVersions = new LRUCache<string, number>({ max: 24 });

/** Under steady writes, a thread would otherwise pile up the indexes of every earlier version. */
function forgetEarlierVersion({ key, version }: Snapshot): void {
  const dataset = key.slice(0, key.indexOf("@"));
  const earlier = latestVersions.get(dataset) ?? version;
  if (earlier > version) return;
  latestVersions.set(dataset, version);
  if (earlier < version) forgetInThread(`${dataset}@${earlier} `);
}
