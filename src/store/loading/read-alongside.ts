import type pg from "pg";
import { connectBeside } from "../connections.ts";
import type { Queryable } from "../datasets.ts";

/**
 * Starts reading on a second connection that sees exactly what a consistent read on `first` sees.
 * It is not one of the pool's, since readers that each held one and waited for another would never end.
 */
export async function readAlongside<T>(
  pool: pg.Pool,
  first: Queryable,
  read: (client: Queryable) => Promise<T>,
): Promise<{ result: Promise<T> }> {
  const { rows } = await first.query<{ id: string }>("SELECT pg_export_snapshot() AS id");
  const begin = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET TRANSACTION SNAPSHOT '${rows[0].id}'`;
  const result = connectBeside(pool).then((client) =>
    client
      .query(begin)
      .then(() => read(client))
      .finally(() => client.end()),
  );
  // A failure is thrown when the result is awaited. Until then it must not count as unhandled.
  result.catch(() => {});
  return { result };
}
