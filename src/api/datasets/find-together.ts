import { setImmediate } from "node:timers/promises";
import { memoized } from "../../basics/memoized.ts";
import type { Database } from "../../store/database.ts";
import { findDataset, type Dataset } from "../../store/datasets.ts";

const waitingIn = memoized<Map<string, Promise<Dataset | undefined>>, Database["pool"]>(
  () => new Map(),
);

/**
 * Requests that arrive in one turn of the event loop share the statement that finds their data set.
 * It starts after the last of them has asked, so none can get a version older than its request.
 */
export function findDatasetTogether(
  database: Database,
  name: string,
): Promise<Dataset | undefined> {
  if (database.isPinned) return database.read(undefined, (client) => findDataset(client, name));
  const waiting = waitingIn(database.pool);
  let found = waiting.get(name);
  if (!found) {
    found = setImmediate().then(() => {
      waiting.delete(name);
      return findDataset(database.pool, name);
    });
    waiting.set(name, found);
  }
  return found;
}
