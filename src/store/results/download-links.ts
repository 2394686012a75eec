// Links are read and written in SQL, since loading Prisma would double the time of a small export.
import type { Download as StoredLink } from "../../generated/prisma/client.ts";
import type { Database } from "../database.ts";
import type { Dataset } from "../datasets.ts";
import { storeDerived } from "../editing/store-derived.ts";

type Link = Omit<StoredLink, "datasetId">;

/** Says whether it was stored: not if the data set has been deleted, or had a user erased. */
export async function storeLink(
  database: Database,
  dataset: Dataset,
  { token, expiresAt, request }: Link,
): Promise<boolean> {
  await database.pool.query("DELETE FROM downloads WHERE expires_at < $1", [new Date()]);
  return storeDerived(database, dataset, dataset.version, (client) =>
    client.query(
      "INSERT INTO downloads (token, dataset_id, expires_at, request) VALUES ($1, $2, $3, $4)",
      [token, dataset.id, expiresAt, request],
    ),
  );
}

/** A link that has expired is not found. */
export async function findLink({ pool }: Database, token: string): Promise<Link | undefined> {
  if (!/^[\w-]+$/.test(token)) return undefined;
  const { rows } = await pool.query<Link>(
    `SELECT token, expires_at AS "expiresAt", request FROM downloads
    WHERE token = $1 AND expires_at > $2`,
    [token, new Date()],
  );
  return rows[0];
}

export async function deleteLink({ pool }: Database, token: string): Promise<void> {
  await pool.query("DELETE FROM downloads WHERE token = $1", [token]);
}
