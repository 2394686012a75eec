import type pg from "pg";
import { FolkscopeError } from "../../basics/errors.ts";
import { connectBeside } from "../connections.ts";
import type { Database } from "../database.ts";
import { stopOnAbort } from "../stop-on-abort.ts";

/** In each process. They come on top of the pool's, and PostgreSQL allows 100 by default. */
const MAX_STREAMS = 8;

/** The planner is told that a cursor will be read to its end. */
const BEGIN = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL cursor_tuple_fraction = 1`;

let streams = 0;

/**
 * Yields what `read` yields from one version of the data. Its reader sets the pace, so it has a
 * connection of its own: however slow that reader is, the pool is left to everyone else.
 */
export async function* onOwnConnection<T>(
  { pool }: Database,
  signal: AbortSignal,
  read: (client: pg.Client) => AsyncIterable<T>,
): AsyncGenerator<T> {
  signal.throwIfAborted();
  if (streams >= MAX_STREAMS) {
    const message = `The limit of ${MAX_STREAMS} exports at once has been reached. Try again later.`;
    throw new FolkscopeError("UNAVAILABLE", message);
  }
  streams++;
  let client: pg.Client | undefined;
  let endWatch: (() => boolean) | undefined;
  const hangUp = (): void => void client?.end();
  try {
    client = await connectBeside(pool);
    endWatch = stopOnAbort(client, signal);
    signal.addEventListener("abort", hangUp);
    signal.throwIfAborted();
    await client.query(BEGIN);
    yield* read(client);
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    streams--;
    endWatch?.();
    signal.removeEventListener("abort", hangUp);
    hangUp();
  }
}
