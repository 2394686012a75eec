import type { DatasetChange } from "../change-dataset.ts";
import type { Dataset, Queryable } from "../datasets.ts";
import { integerArray } from "../integer-array.ts";
import { NewPartitions } from "../partitions/new-partitions.ts";
import { tableOf, type PartitionedTable } from "../partitions/table-of.ts";
import { showPostTexts } from "../writing/show-post-texts.ts";

/**
 * Makes a temporary table and returns its row count. It is analysed here, since autovacuum cannot
 * see it.
 */
export async function temporaryTable(
  client: Queryable,
  name: string,
  select: string,
  values: unknown[] = [],
): Promise<number> {
  const create = `CREATE TEMPORARY TABLE ${name} ON COMMIT DROP AS ${select}`;
  const { rowCount } = await client.query(create, values);
  await client.query(`ANALYZE ${name}`);
  return rowCount ?? 0;
}

/**
 * Copies `chosen_posts` and `chosen_requests`, with all that they refer to. Ids are numbered anew in
 * the same order, so that a small sample of a large data set has a small snapshot.
 */
export async function copyChosen(
  change: DatasetChange,
  source: Dataset,
  { tags, withBeliefs }: { tags?: readonly number[]; withBeliefs: boolean },
  onStep: (share: number) => void,
): Promise<void> {
  const { client, dataset } = change;
  const chosen = (
    table: PartitionedTable,
    condition: string,
    ...values: unknown[]
  ): Promise<number> => {
    const select = `SELECT * FROM ${tableOf(source, table)} WHERE dataset_id = ${source.id} AND ${condition}`;
    return temporaryTable(client, `chosen_${table}`, select, values);
  };
  await client.query("SET LOCAL default_statistics_target = 30");
  await chosen(
    "assignments",
    "post_id IN (SELECT id FROM chosen_posts) AND ($1::int[] IS NULL OR tag_id = ANY($1))",
    tags && integerArray(tags),
  );
  await chosen("beliefs", "$1", withBeliefs);
  await chosen("pages", `id IN (${PAGES_IN_USE})`, source.id, withBeliefs);
  await chosen("page_attributes", "$1", withBeliefs);
  await chosen("visitors", "id IN (SELECT visitor_id FROM chosen_requests)");

  dataset.nextPostId = await temporaryTable(client, "new_posts", NEW_POSTS);
  const renumber = (table: string, uses: string): Promise<number> =>
    temporaryTable(
      client,
      `new_${table}`,
      `SELECT id, ${NEW_ID}, sum(posts)::int AS posts FROM (${uses}) uses (id, posts)
       WHERE id IS NOT NULL GROUP BY id`,
    );
  dataset.nextUserId = await renumber("users", uses("user_id", "new_posts", "pages", "requests"));
  dataset.nextResourceId = await renumber("resources", uses("resource_id", "new_posts", "pages"));
  dataset.nextTagId = await renumber("tags", uses("tag_id", "chosen_assignments", "pages"));
  dataset.nextPageId = await renumber("pages", "SELECT id, 0 FROM chosen_pages");
  dataset.nextRequestId = await renumber("requests", "SELECT id, 0 FROM chosen_requests");

  dataset.nextVisitorId = source.nextVisitorId;
  dataset.nextTrailId = source.nextTrailId;

  const partitions = new NewPartitions(client, dataset);
  const copies = copiesFrom(source);
  const tables = source.partitions as PartitionedTable[];
  for (const [step, table] of tables.entries()) {
    onStep(step / tables.length);
    const chosenRows = `${["users", "tags", "resources"].includes(table) ? "new" : "chosen"}_${table}`;
    if ((await client.query(`SELECT FROM ${chosenRows} LIMIT 1`)).rowCount === 0) continue;
    await client.query(`INSERT INTO ${await partitions.toFill(table)} ${copies[table]}`, [
      dataset.id,
    ]);
    await partitions.index(table);
  }
  await client.query(
    "INSERT INTO visitor_keys (dataset_id, key) SELECT $1, key FROM visitor_keys WHERE dataset_id = $2",
    [dataset.id, source.id],
  );
  // A resource must not go on showing the text of a post that was left out.
  const { rows } = await client.query<{ id: number }>(
    `SELECT new_id AS id FROM new_resources JOIN ${tableOf(source, "resources")} USING (id)
     WHERE dataset_id = $1 AND (title_from_post OR description_from_post) AND (posts < post_count OR posts = 0)`,
    [source.id],
  );
  await showPostTexts(
    change,
    rows.map(({ id }) => id),
  );
  await partitions.finish();
  onStep(1);
}

const NEW_ID = "row_number() OVER (ORDER BY id)::int - 1 AS new_id";

/** A post that loses all its tags to a p-core is dropped. Any other gets the time of its earliest tag. */
const NEW_POSTS = `SELECT id, ${NEW_ID}, user_id, resource_id, earliest, title, description
  FROM chosen_posts
  JOIN (SELECT post_id, min(assigned_at) AS earliest FROM chosen_assignments GROUP BY post_id) tagged
    ON post_id = id`;

const PAGES_IN_USE = `SELECT unnest(ARRAY[referer_page_id, target_page_id]) FROM chosen_requests
  UNION SELECT unnest(ARRAY[source_page_id, target_page_id]) FROM chosen_beliefs
  UNION SELECT id FROM pages WHERE dataset_id = $1 AND is_listed AND $2
  UNION SELECT page_id FROM page_attributes WHERE dataset_id = $1 AND $2`;

/** Each use of an id, with the number of posts that it stands for. */
function uses(column: string, posts: string, ...others: string[]): string {
  const postless = others.map((table) => `SELECT ${column}, 0 FROM chosen_${table}`);
  return [`SELECT ${column}, 1 FROM ${posts}`, ...postless].join(" UNION ALL ");
}

/** Joins the new id of what a column refers to, under the column's name without `_id`. */
function renumbered(table: string, alias: string): string {
  return `LEFT JOIN new_${table} "${alias}" ON "${alias}".id = old.${alias}_id`;
}

/** Visitors and trails keep their numbers. */
const KEPT_OF_REQUESTS =
  "visitor_id, trail_id, step, count, is_robot, is_asset, is_referer_unknown, link_type";

function copiesFrom(source: Dataset): Record<PartitionedTable, string> {
  const names = (table: PartitionedTable, columns: string): string =>
    `(dataset_id, id, post_count, ${columns}) SELECT $1, new_id, posts, ${columns}
     FROM new_${table} JOIN ${tableOf(source, table)} USING (id) WHERE dataset_id = ${source.id} ORDER BY new_id`;
  return {
    users: names("users", "name, is_spammer, attributes"),
    tags: names("tags", "name"),
    resources: names(
      "resources",
      "key, is_publication, url, title, title_from_post, description, description_from_post",
    ),
    posts: `(dataset_id, id, user_id, resource_id, posted_at, title, description)
      SELECT $1, old.new_id, "user".new_id, resource.new_id, earliest, title, description
      FROM new_posts old ${renumbered("users", "user")} ${renumbered("resources", "resource")} ORDER BY 2`,
    assignments: `(dataset_id, post_id, position, tag_id, assigned_at)
      SELECT $1, post.new_id, position, tag.new_id, assigned_at
      FROM chosen_assignments old ${renumbered("posts", "post")} ${renumbered("tags", "tag")} ORDER BY 2, 3`,
    pages: `(dataset_id, id, type, user_id, tag_id, resource_id, is_listed, name)
      SELECT $1, new_pages.new_id, type, "user".new_id, tag.new_id, resource.new_id, is_listed, name
      FROM chosen_pages old JOIN new_pages USING (id) ${renumbered("users", "user")}
        ${renumbered("tags", "tag")} ${renumbered("resources", "resource")} ORDER BY 2`,
    page_attributes: `(dataset_id, page_id, position, name, value)
      SELECT $1, page.new_id, position, name, value
      FROM chosen_page_attributes old ${renumbered("pages", "page")} ORDER BY 2`,
    visitors: "(dataset_id, id, digest) SELECT $1, id, digest FROM chosen_visitors ORDER BY id",
    requests: `(dataset_id, id, requested_at, user_id, referer_kind, referer_page_id, target_page_id,
        status, variant, method, ${KEPT_OF_REQUESTS})
      SELECT $1, new_requests.new_id, requested_at, "user".new_id, referer_kind, referer_page.new_id,
        target_page.new_id, status, variant, method, ${KEPT_OF_REQUESTS}
      FROM chosen_requests old JOIN new_requests USING (id) ${renumbered("users", "user")}
        ${renumbered("pages", "referer_page")} ${renumbered("pages", "target_page")} ORDER BY 2`,
    beliefs: `(dataset_id, matrix, source_page_id, target_page_id, weight)
      SELECT $1, matrix, source_page.new_id, target_page.new_id, weight
      FROM chosen_beliefs old ${renumbered("pages", "source_page")} ${renumbered("pages", "target_page")}`,
  };
}
