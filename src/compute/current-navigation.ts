import { rereadDataset, type Dataset, type Queryable } from "../store/datasets.ts";
import { loadNavigation } from "../store/loading/load-navigation.ts";
import { consistentRead } from "../store/transaction.ts";
import type { Navigation } from "../trails/navigation.ts";
import { asWholeRead, currentSnapshot } from "./current-snapshot.ts";
import type { ComputeContext } from "./services.ts";
import type { Snapshot } from "./snapshot.ts";

export interface CurrentNavigation {
  readonly snapshot: Snapshot;
  readonly navigation: Navigation;
  /** The start of the cache key of anything computed from these posts and requests. */
  readonly key: string;
}

/** The data set's requests at its version or a later one, with posts that are no older. */
export async function currentNavigation(
  context: ComputeContext,
  dataset: Dataset,
): Promise<CurrentNavigation> {
  const load = async (client: Queryable): Promise<{ loaded: Dataset; navigation: Navigation }> => {
    const loaded = await rereadDataset(client, dataset);
    return { loaded, navigation: await loadNavigation(client, loaded) };
  };
  const [{ loaded, navigation }] = await Promise.all([
    context.cache.remember(`${dataset.id}@${dataset.version} navigation`, context, ({ signal }) =>
      asWholeRead(() => consistentRead(context.database.pool, load, signal)),
    ),
    currentSnapshot(context, dataset),
  ]);
  const snapshot = await currentSnapshot(context, loaded);
  return { snapshot, navigation, key: `${snapshot.key} requests@${loaded.version}` };
}
