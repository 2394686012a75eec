import { FolkscopeError } from "../../basics/errors.ts";
import type { Queryable } from "../datasets.ts";
import { IS_CURRENT, type Attempt } from "./jobs.ts";

// A job runs the fields of its mutation one by one, and its row says how far they have come.

/** Gives the fields that earlier attempts have stored, and the number that they have answered. */
export async function beginWrites(
  client: Queryable,
  { id, attempt }: Attempt,
  fields: readonly string[],
): Promise<{ stored: string[]; answered: number }> {
  const { rows } = await client.query<{ stored: string[]; answered: number }>(
    `UPDATE jobs SET fields = $3 WHERE ${IS_CURRENT} RETURNING stored, cardinality(answers) AS answered`,
    [id, attempt, fields],
  );
  return rows[0] ?? refuse();
}

/**
 * Called in the write's own transaction, so that both commit or neither does. The row's lock decides
 * between this and a cancellation, or another process that has taken the job over.
 */
export async function recordWrite(
  client: Queryable,
  { id, attempt }: Attempt,
  field: string,
): Promise<void> {
  const { rowCount } = await client.query(
    `UPDATE jobs SET stored = array_remove(stored, $3) || $3::text WHERE ${IS_CURRENT}`,
    [id, attempt, field],
  );
  if (rowCount === 0) refuse();
}

export async function hasStored(
  client: Queryable,
  { id }: Attempt,
  field: string,
): Promise<boolean> {
  const select = "SELECT FROM jobs WHERE id = $1 AND $2 = ANY(stored)";
  return (await client.query(select, [id, field])).rowCount === 1;
}

/** The answer is a GraphQL response as JSON, or empty if it was lost. A cancelled job still takes it. */
export async function recordAnswer(
  client: Queryable,
  { id, attempt }: Attempt,
  position: number,
  answer: string,
): Promise<void> {
  await client.query(
    `UPDATE jobs SET answers = answers || $4::text
     WHERE id = $1 AND attempt = $2 AND cardinality(answers) = $3`,
    [id, attempt, position, answer],
  );
}

function refuse(): never {
  throw new FolkscopeError("CANCELLED", "The job was stopped.");
}
