import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { connectBeside } from "../connections.ts";
import type { Database } from "../database.ts";
import type { Queryable } from "../datasets.ts";
import { storeDerived } from "../editing/store-derived.ts";
import { consistentRead } from "../transaction.ts";

export interface ModelName {
  readonly datasetId: number;
  readonly key: string;
  readonly release: string;
}

export interface ModelSummary {
  readonly key: string;
  readonly version: number;
  readonly trainedAt: Date;
  readonly megabytes: number;
}

const CHUNK_BYTES = 2 ** 21;
/** For each data set. Beyond this, the one that was trained longest ago gives way. */
const MAX_MODELS = 32;
const LOCK_POLL_MILLISECONDS = 100;

const OF_MODEL = "dataset_id = $1 AND key = $2 AND release = $3";

/** The version of the data set that the stored model was trained on, or null if there is none. */
export async function storedVersion(client: Queryable, name: ModelName): Promise<number | null> {
  const { rows } = await client.query<{ version: number | null }>({
    name: "model version",
    text: `SELECT max(version) AS version FROM trained_models WHERE ${OF_MODEL} AND chunk = 0`,
    values: [name.datasetId, name.key, name.release],
  });
  return rows[0].version;
}

/** Hands `read` the chunks of one version of the model: none, if it has been deleted. */
export function loadModel<T>(
  pool: pg.Pool,
  name: ModelName,
  read: (chunks: AsyncIterable<Buffer>) => Promise<T>,
): Promise<T> {
  async function* chunksIn(client: Queryable): AsyncGenerator<Buffer> {
    for (let chunk = 0; ; chunk++) {
      const { rows } = await client.query<{ bytes: Buffer }>(
        `SELECT bytes FROM trained_models WHERE ${OF_MODEL} AND chunk = $4`,
        [name.datasetId, name.key, name.release, chunk],
      );
      if (rows.length === 0) return;
      yield rows[0].bytes;
    }
  }
  return consistentRead(pool, (client) => read(chunksIn(client)));
}

/**
 * Replaces the stored model, unless a user or the data set was removed while it was trained. The models
 * of other builds go too, since this one cannot read them.
 */
export async function saveModel(
  database: Database,
  { datasetId, key, release }: ModelName,
  version: number,
  pieces: readonly Uint8Array[],
): Promise<void> {
  await storeDerived(database, { id: datasetId }, version, async (client) => {
    await client.query(
      `DELETE FROM trained_models WHERE dataset_id = $1 AND (key = $2 OR release <> $3 OR key IN (
         SELECT key FROM trained_models WHERE dataset_id = $1 AND key <> $2 AND chunk = 0
         ORDER BY trained_at DESC OFFSET ${MAX_MODELS - 1}))`,
      [datasetId, key, release],
    );
    for (const [chunk, part] of pieces.flatMap(chunksOf).entries()) {
      await client.query(
        `INSERT INTO trained_models (dataset_id, key, release, version, chunk, bytes, trained_at)
         VALUES ($1, $2, $3, $4, $5, $6, now())`,
        [datasetId, key, release, version, chunk, part],
      );
    }
  });
}

function chunksOf(piece: Uint8Array): Uint8Array[] {
  return Array.from({ length: Math.ceil(piece.length / CHUNK_BYTES) }, (_, chunk) =>
    piece.subarray(chunk * CHUNK_BYTES, (chunk + 1) * CHUNK_BYTES),
  );
}

export async function listModels(client: Queryable, datasetId: number): Promise<ModelSummary[]> {
  const { rows } = await client.query<ModelSummary>(
    `SELECT key, version, trained_at AS "trainedAt", sum(length(bytes)) / 1e6::float8 AS megabytes
     FROM trained_models WHERE dataset_id = $1 GROUP BY key, version, trained_at ORDER BY key`,
    [datasetId],
  );
  return rows;
}

/** Runs `work` while no other process trains this model. A process that dies frees the lock. */
export async function whileTrainingAlone<T>(
  pool: pg.Pool,
  { datasetId, key }: ModelName,
  signal: AbortSignal,
  work: () => Promise<T>,
): Promise<T> {
  // A training can take hours, for which the pool cannot spare a connection.
  const client = await connectBeside(pool);
  try {
    const lock = "SELECT WHERE pg_try_advisory_lock($1, hashtext($2))";
    while ((await client.query(lock, [datasetId, key])).rowCount === 0) {
      await sleep(LOCK_POLL_MILLISECONDS);
      signal.throwIfAborted();
    }
    return await work();
  } finally {
    await client.end();
  }
}
