import pLimit, { type LimitFunction } from "p-limit";
import { Folksonomy } from "../folksonomy/folksonomy.ts";
import { onlyAppends, revise } from "../folksonomy/revise.ts";
import { rereadDataset, type Dataset } from "../store/datasets.ts";
import { loadRevision } from "../store/loading/load-revision.ts";
import { snapshotSize } from "../store/loading/snapshot-size.ts";
import { consistentRead } from "../store/transaction.ts";
import { sizeInMemory } from "./memory/size-in-memory.ts";
import type { ComputeContext, Services } from "./services.ts";
import { snapshotOf, type Snapshot } from "./snapshot.ts";
import { loadSnapshot, loadSnapshotTask, reviseTask } from "./tasks/load-snapshot.ts";
import type { Caller } from "./workers.ts";

/** A small snapshot loads faster without a thread. A larger one would block others for over 0.1 s. */
const MAX_BYTES_ON_EVENT_LOOP = 100e6;

/**
 * Limits how many data sets are read whole at once, so that a query over all of them cannot take every
 * connection. Such a read serves every client, so it does not wait in the fair share of the first.
 */
export const asWholeRead: LimitFunction = pLimit(4);

/** The data set's posts at its version or a later one, whichever process wrote them. */
export async function currentSnapshot(
  context: ComputeContext,
  dataset: Dataset,
): Promise<Snapshot> {
  const { cache } = context;
  const slot = slotOf(dataset);
  let snapshot = cache.get<Snapshot>(slot);
  // A load that was already under way may have begun before this version.
  while (!snapshot || snapshot.version < dataset.version) {
    const earlier = snapshot;
    snapshot = await cache.share(slot, context, async ({ signal, progress }) => {
      // Other clients wait for this load too, so it does not count towards the first one's fair share.
      const everyone = { signal, progress };
      const later =
        (earlier && (await revised(context, dataset, earlier, everyone))) ??
        (await loaded(context, dataset, everyone));
      requireRoom(context, dataset, sizeInMemory(later));
      cache.set(slot, later);
      return later;
    });
  }
  return snapshot;
}

/** The current snapshot if it is in memory already. Nothing is loaded. */
export function snapshotAtHand({ cache }: Services, dataset: Dataset): Snapshot | undefined {
  const snapshot = cache.get<Snapshot>(slotOf(dataset));
  return snapshot && snapshot.version >= dataset.version ? snapshot : undefined;
}

function slotOf(dataset: Dataset): string {
  return `${dataset.id} snapshot`;
}

/** Applies the log of small writes to an earlier snapshot. It is `undefined` if the log is too short. */
async function revised(
  { database, workers }: Services,
  dataset: Dataset,
  { version, data }: Snapshot,
  caller: Caller,
): Promise<Snapshot | undefined> {
  const earlier = new Folksonomy(data);
  const { current, revision } = await consistentRead(database.pool, async (client) => {
    const current = await rereadDataset(client, dataset);
    if (version < current.revisableFrom) return { current };
    return { current, revision: await loadRevision(client, current, earlier, version) };
  });
  if (!revision) return undefined;
  const isQuick = onlyAppends(earlier, revision) || sizeInMemory(data) <= MAX_BYTES_ON_EVENT_LOOP;
  return snapshotOf(
    current,
    isQuick
      ? revise(earlier, revision).data
      : await workers.run(reviseTask, { data, revision }, caller),
  );
}

async function loaded(services: Services, dataset: Dataset, caller: Caller): Promise<Snapshot> {
  const { pool, connection } = services.database;
  const bytes = await snapshotSize(pool, dataset);
  requireRoom(services, dataset, bytes);
  return bytes <= MAX_BYTES_ON_EVENT_LOOP
    ? asWholeRead(() => loadSnapshot(pool, dataset))
    : services.workers.run(loadSnapshotTask, { connection, dataset }, caller);
}

function requireRoom({ cache }: Services, { name }: Dataset, bytes: number): void {
  cache.requireRoom({ work: `The snapshot of "${name}"`, bytes });
}
