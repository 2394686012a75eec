import { changeAlso, changeDataset, type DatasetChange } from "../change-dataset.ts";
import type { Database } from "../database.ts";
import type { Dataset } from "../datasets.ts";
import { prismaIn } from "../prisma.ts";
import { DATASET_TABLES } from "./dataset-tables.ts";
import { deletePostsWhere } from "./delete-posts.ts";
import { forgetResults } from "./forget-results.ts";

/** What an erasure took from one data set. */
export interface Erasure {
  readonly dataset: Dataset;
  readonly posts: number;
  readonly requests: number;
}

/** Erases a user from a data set and from those derived from it. It lists those that had the user. */
export function eraseUser(database: Database, name: string, user: string): Promise<Erasure[]> {
  return changeDataset(database, name, "existing", async (change) => {
    const erasures = [await erase(change, user)];
    // A copy may itself be copied until it is locked here, so the list is read anew each time.
    for (let copy; (copy = await copyHolding(change, user)) !== undefined;) {
      erasures.push(await changeAlso(change, copy, (other) => erase(other, user)));
    }
    return erasures.filter((erasure) => erasure !== undefined);
  });
}

async function copyHolding(
  { client, dataset }: DatasetChange,
  user: string,
): Promise<number | undefined> {
  const prisma = await prismaIn(client);
  const copies = await prisma.ancestor.findMany({
    where: { origin: dataset.origin },
    orderBy: { datasetId: "asc" },
  });
  for (const { datasetId } of copies) {
    if (await prisma.user.findFirst({ where: { datasetId, name: user } })) return datasetId;
  }
  return undefined;
}

async function erase(change: DatasetChange, name: string): Promise<Erasure | undefined> {
  const { client, dataset } = change;
  const datasetId = dataset.id;
  const prisma = await prismaIn(client);
  const run = (statement: string, ...values: unknown[]): Promise<unknown> =>
    client.query(statement, [datasetId, ...values]);

  const user = await prisma.user.findFirst({ where: { datasetId, name } });
  if (!user) return undefined;
  // Waits for results that are being stored, and holds back later ones: see `storeDerived`.
  await run("SELECT FROM datasets WHERE id = $1 FOR UPDATE");
  const version = dataset.version + 1;
  await prisma.erasure.upsert({
    where: { datasetId },
    create: { datasetId, version },
    update: { version },
  });

  const ofUser = { datasetId, userId: user.id };
  const posts = await deletePostsWhere(change, "user_id", [user.id]);
  const { count: requests } = await prisma.request.deleteMany({ where: ofUser });
  const pages = await prisma.page.findMany({ where: ofUser, select: { id: true } });
  const pageIds = pages.map(({ id }) => id);
  for (const statement of UNLINK_PAGES) await run(statement, pageIds);
  for (const statement of DELETE_UNUSED) await run(statement);
  await run("DELETE FROM users WHERE dataset_id = $1 AND id = $2", user.id);

  await forgetResults(change);
  for (const [table, kind] of Object.entries(DATASET_TABLES)) {
    const rows = `DELETE FROM ${table} WHERE dataset_id = $1`;
    if (kind === "derived") await run(rows);
    if (kind === "by user") await run(`${rows} AND user_id = $2`, user.id);
  }
  change.noteRewrite();
  return { dataset, posts, requests };
}

/** Other people's requests stay. The user's pages in them become paths that are no page. */
const UNLINK_PAGES = [
  `UPDATE requests SET referer_kind = 'other', referer_page_id = NULL
   WHERE dataset_id = $1 AND referer_page_id = ANY($2)`,
  "UPDATE requests SET target_page_id = NULL WHERE dataset_id = $1 AND target_page_id = ANY($2)",
  "DELETE FROM beliefs WHERE dataset_id = $1 AND (source_page_id = ANY($2) OR target_page_id = ANY($2))",
  "DELETE FROM page_attributes WHERE dataset_id = $1 AND page_id = ANY($2)",
];

const unusedBy = (table: string, column: string, id: string): string =>
  `NOT EXISTS (SELECT FROM ${table} WHERE dataset_id = $1 AND ${column} = ${id})`;

/**
 * Deletes the rows that nothing refers to any more. Resources that only came from a list of titles
 * stay.
 */
const DELETE_UNUSED = [
  `WITH deleted AS (
     DELETE FROM pages WHERE dataset_id = $1 AND NOT is_listed
       AND ${unusedBy("requests", "referer_page_id", "pages.id")}
       AND ${unusedBy("requests", "target_page_id", "pages.id")}
       AND ${unusedBy("beliefs", "source_page_id", "pages.id")}
       AND ${unusedBy("beliefs", "target_page_id", "pages.id")}
       AND ${unusedBy("page_attributes", "page_id", "pages.id")}
     RETURNING resource_id)
   INSERT INTO abandoned_resources (dataset_id, resource_id)
   SELECT $1, resource_id FROM deleted WHERE resource_id IS NOT NULL ON CONFLICT DO NOTHING`,

  `DELETE FROM tags WHERE dataset_id = $1 AND post_count = 0 AND ${unusedBy("pages", "tag_id", "tags.id")}`,

  `WITH abandoned AS (DELETE FROM abandoned_resources WHERE dataset_id = $1 RETURNING resource_id)
   DELETE FROM resources WHERE dataset_id = $1 AND id IN (SELECT resource_id FROM abandoned)
     AND post_count = 0 AND ${unusedBy("pages", "resource_id", "resources.id")}`,
];
