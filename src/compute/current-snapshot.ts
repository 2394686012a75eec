import { Folksonomy } from "../folksonomy/folksonomy.ts";
import { rereadDataset, type Dataset } from "../store/datasets.ts";
import { loadFolksonomy, reviseFolksonomy } from "../store/load-folksonomy.ts";
import { snapshotSize } from "../store/snapshot-size.ts";
import { consistentRead } from "../store/transaction.ts";
import type { Services } from "./services.ts";
import { sizeInMemory } from "./size-in-memory.ts";
import type { Snapshot } from "./snapshot.ts";
import type { Caller } from "./workers.ts";

/** The data set's posts at its version or a later one, whichever process wrote them. */
export async function currentSnapshot(
  context: Services & Caller,
  dataset: Dataset,
): Promise<Snapshot> {
  const { cache, database } = context;
  const slot = slotOf(dataset);
  let snapshot = cache.get<Snapshot>(slot);
  // A load that was already under way may have begun before this version.
  while (!snapshot || snapshot.version < dataset.version) {
    const earlier = snapshot;
    snapshot = await cache.share(slot, context, () =>
      consistentRead(database.pool, async (client) => {
        const current = await rereadDataset(client, dataset);
        const { id, version, revisableFrom } = current;
        const work = `The snapshot of "${current.name}"`;
        const isRevisable = earlier && earlier.version >= revisableFrom;
        if (!isRevisable) cache.requireRoom({ work, bytes: await snapshotSize(client, current) });
        const { data } = await (isRevisable
          ? reviseFolksonomy(client, current, new Folksonomy(earlier.data), earlier.version)
          : loadFolksonomy(client, current, database.pool));
        const loaded = { key: `${id}@${version}`, version, data };
        cache.requireRoom({ work, bytes: sizeInMemory(loaded) });
        cache.set(slot, loaded);
        return loaded;
      }),
    );
  }
  return snapshot;
}

/** The same, but only if it is in memory already. */
export function snapshotAtHand({ cache }: Services, dataset: Dataset): Snapshot | undefined {
  const snapshot = cache.get<Snapshot>(slotOf(dataset));
  return snapshot && snapshot.version >= dataset.version ? snapshot : undefined;
}

function slotOf(dataset: Dataset): string {
  return `${dataset.id} snapshot`;
}
