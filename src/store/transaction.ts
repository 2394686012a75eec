import type pg from "pg";

/** Commits if `work` returns, and rolls back if it throws. `begin` may set more than the mode. */
export async function transaction<T>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<T>,
  begin: string = "BEGIN",
): Promise<T> {
  const client = await pool.connect();
  try {
    await client.query(begin);
    const result = await work(client);
    await client.query("COMMIT");
    client.release();
    return result;
  } catch (error) {
    // Closing the connection rolls back even in the middle of a COPY, where ROLLBACK would wait.
    client.release(true);
    throw error;
  }
}

/** Every statement of `work` sees the same version of the data. */
export function consistentRead<T>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<T>,
): Promise<T> {
  return transaction(pool, work, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
}
