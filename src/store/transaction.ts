import type pg from "pg";
import { stopOnAbort } from "./stop-on-abort.ts";

/**
 * Commits if `work` returns, and rolls back if it throws or the signal aborts first. `begin` may
 * set more than the mode.
 */
export async function transaction<T>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<T>,
  begin: string = "BEGIN",
  signal?: AbortSignal,
): Promise<T> {
  const client = await pool.connect();
  const endWatch = stopOnAbort(client, signal);
  try {
    signal?.throwIfAborted();
    await client.query(begin);
    const result = await work(client);
    endWatch();
    signal?.throwIfAborted();
    await client.query("COMMIT");
    client.release();
    return result;
  } catch (error) {
    // Closing the connection rolls back even in the middle of a COPY, where ROLLBACK would wait.
    client.release(true);
    throw endWatch() ? signal?.reason : error;
  }
}

/** Every statement of `work` sees the same version of the data. */
export function consistentRead<T>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  return transaction(pool, work, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", signal);
}
