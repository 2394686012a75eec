import type pg from "pg";
import { connectBeside } from "./connections.ts";

/**
 * Cancels what a connection is running when the signal aborts. The returned function ends the watch,
 * and says whether it fired: a late cancellation could then hit the connection's next statement.
 */
export function stopOnAbort(
  pool: pg.Pool,
  running: pg.PoolClient,
  signal: AbortSignal | undefined,
): () => boolean {
  let hasFired = false;
  const cancel = (): void => {
    hasFired = true;
    // If this fails the statement runs to its end, and nobody waits for either.
    cancelStatement(pool, running).catch(() => {});
  };
  signal?.addEventListener("abort", cancel);
  return () => {
    signal?.removeEventListener("abort", cancel);
    return hasFired;
  };
}

/** On a connection of its own, since slow statements may hold all of the pool's. */
async function cancelStatement(pool: pg.Pool, running: pg.PoolClient): Promise<void> {
  const { processID } = running as pg.PoolClient & { processID: number };
  const client = await connectBeside(pool);
  await client.query("SELECT pg_cancel_backend($1)", [processID]).finally(() => client.end());
}
