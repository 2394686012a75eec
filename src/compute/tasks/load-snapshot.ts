import type pg from "pg";
import { Folksonomy, type FolksonomyData } from "../../folksonomy/folksonomy.ts";
import { revise, type Revision } from "../../folksonomy/revise.ts";
import { createPool } from "../../store/connections.ts";
import { rereadDataset, type Dataset } from "../../store/datasets.ts";
import { loadFolksonomy } from "../../store/loading/load-folksonomy.ts";
import { asOutage } from "../../store/outage.ts";
import { consistentRead } from "../../store/transaction.ts";
import { snapshotOf, type Snapshot } from "../snapshot.ts";
import { defineTask, type Task } from "../task.ts";

export function loadSnapshot(pool: pg.Pool, dataset: Dataset): Promise<Snapshot> {
  return consistentRead(pool, async (client) => {
    const current = await rereadDataset(client, dataset);
    return snapshotOf(current, (await loadFolksonomy(client, current, pool)).data);
  });
}

/** This runs in the quick lane, since trainings can hold every heavy thread for an hour. */
export const loadSnapshotTask: Task<{ connection: pg.ClientConfig; dataset: Dataset }, Snapshot> =
  defineTask({
    module: import.meta.url,
    name: "load a snapshot",
    lane: "quick",
    async run({ connection, dataset }) {
      const pool = createPool(connection);
      try {
        return await loadSnapshot(pool, dataset);
      } catch (error) {
        // An error loses its code when it leaves the thread, so an outage has to be recognised here.
        throw asOutage(error) ?? error;
      } finally {
        await pool.end();
      }
    },
  });

export const reviseTask: Task<{ data: FolksonomyData; revision: Revision }, FolksonomyData> =
  defineTask({
    module: import.meta.url,
    name: "revise a snapshot",
    lane: "quick",
    run: ({ data, revision }) => revise(new Folksonomy(data), revision).data,
  });
