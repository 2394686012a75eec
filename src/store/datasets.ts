import type pg from "pg";
import { didYouMean } from "../basics/did-you-mean.ts";
import { FolkscopeError } from "../basics/errors.ts";
import { normalized } from "../basics/unicode.ts";
import type { Dataset } from "../generated/prisma/client.ts";
import type { Database } from "./database.ts";

export type { Dataset };
export type Queryable = Pick<pg.ClientBase, "query">;

export const DATASET_COLUMNS = `id, name, simulated, is_private AS "isPrivate", origin, site, routes,
  version, partitions, next_visitor_id AS "nextVisitorId", next_trail_id AS "nextTrailId",
  revisable_from AS "revisableFrom", next_user_id AS "nextUserId", next_tag_id AS "nextTagId",
  next_resource_id AS "nextResourceId", next_post_id AS "nextPostId", next_page_id AS "nextPageId",
  next_request_id AS "nextRequestId", created_at AS "createdAt", updated_at AS "updatedAt"`;

const DATASET_NAME = /^[^\p{C}\s](?:[^\p{C}]{0,98}[^\p{C}\s])?$/u;

/** Nearly every request starts here, and learns the current version, so this is prepared SQL. */
export async function findDataset(client: Queryable, name: string): Promise<Dataset | undefined> {
  if (!DATASET_NAME.test(name)) return undefined;
  // As one JSON value, which spares the driver twenty columns' descriptions.
  const { rows } = await client.query<{ found: Dataset }>({
    name: "dataset by name",
    text: `SELECT to_json(found) AS found
      FROM (SELECT ${DATASET_COLUMNS} FROM datasets WHERE name = $1) found`,
    values: [normalized(name)],
  });
  const found = rows.at(0)?.found;
  if (!found) return undefined;
  return { ...found, createdAt: new Date(found.createdAt), updatedAt: new Date(found.updatedAt) };
}

export async function listDatasets(database: Database): Promise<Dataset[]> {
  return (await database.prisma()).dataset.findMany({ orderBy: { name: "asc" } });
}

export async function findDatasetsById(
  client: Queryable,
  ids: readonly number[],
): Promise<Dataset[]> {
  const select = `SELECT ${DATASET_COLUMNS} FROM datasets WHERE id = ANY($1)`;
  return (await client.query<Dataset>(select, [ids])).rows;
}

/** The data set as this transaction sees it, which can be later than when it was first found. */
export async function rereadDataset(client: Queryable, dataset: Dataset): Promise<Dataset> {
  const current = await findDataset(client, dataset.name);
  if (current?.id === dataset.id) return current;
  throw new FolkscopeError("NOT_FOUND", `The data set "${dataset.name}" has been deleted.`);
}

export async function noSuchDataset(client: Queryable, name: string): Promise<FolkscopeError> {
  const { rows } = await client.query<{ name: string }>("SELECT name FROM datasets");
  const names = rows.map((row) => row.name);
  const message = `There is no data set ${JSON.stringify(name)}.${didYouMean(name, names)}`;
  return new FolkscopeError("NOT_FOUND", message);
}

export function checkDatasetName(name: string): void {
  if (DATASET_NAME.test(name)) return;
  throw new FolkscopeError(
    "BAD_USER_INPUT",
    `${JSON.stringify(name)} cannot name a data set. Use 1 to 100 printable characters, ` +
      "with no space at either end.",
  );
}

/** A data set that has to exist. */
export async function datasetNamed(client: Queryable, name: string): Promise<Dataset> {
  const dataset = await findDataset(client, name);
  if (!dataset) throw await noSuchDataset(client, name);
  return dataset;
}
