import type pg from "pg";
import { hasPreparedTooMany, preparedName } from "./prepared-statements.ts";

/** Up to this many, planning a statement takes longer than running it. */
const MAX_ITEMS_OF_PREPARED = 16;

/** Runs a write's statement about `items` posts or names, which it takes as arrays for `unnest`. */
export function queryAbout<Row extends pg.QueryResultRow>(
  client: pg.ClientBase,
  items: number,
  text: string,
  values: unknown[],
): Promise<pg.QueryResult<Row>> {
  // An import's thread has only a proxy for a connection, which differs between imports, so it
  // prepares nothing.
  if (items > MAX_ITEMS_OF_PREPARED || "copyIn" in client || hasPreparedTooMany(client)) {
    return client.query<Row>(text, values);
  }
  // PostgreSQL would plan anew for each short array. A subquery hides the array, so the plan is reused.
  const opaque = text.replace(/\$\d+::\w+\[\]/g, "(SELECT $&)");
  return client.query<Row>({ name: preparedName(client, text), text: opaque, values });
}
