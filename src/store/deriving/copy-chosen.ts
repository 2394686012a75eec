import type { DatasetChange } from "../change-dataset.ts";
import type { Dataset, Queryable } from "../datasets.ts";
import { integerArray } from "../writing/post-writer.ts";

/** Returns its number of rows. Nothing else would tell the planner of its size. */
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
  { client, dataset }: DatasetChange,
  source: Dataset,
  { tags, withBeliefs }: { tags?: readonly number[]; withBeliefs: boolean },
  onStep: (share: number) => void,
): Promise<void> {
  const chosen = (table: string, condition: string, ...values: unknown[]): Promise<number> => {
    const select = `SELECT * FROM ${table} WHERE dataset_id = ${source.id} AND ${condition}`;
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

  const copies = Object.entries(copiesFrom(source.id));
  for (const [step, [table, insert]] of copies.entries()) {
    onStep(step / copies.length);
    const { rowCount } = await client.query(`INSERT INTO ${table} ${insert}`, [dataset.id]);
    // The first query must not be planned as if the data set were empty.
    if ((rowCount ?? 0) > 5000) await client.query(`ANALYZE (SKIP_LOCKED) ${table}`);
  }
  onStep(1);
}

const NEW_ID = "row_number() OVER (ORDER BY id)::int - 1 AS new_id";

/** A post that a p-core leaves no tag goes, and any other has the time of its earliest one. */
const NEW_POSTS = `SELECT id, ${NEW_ID}, user_id, resource_id, earliest FROM chosen_posts
  JOIN (SELECT post_id, min(assigned_at) AS earliest FROM chosen_assignments GROUP BY post_id) tagged
    ON post_id = id`;

const PAGES_IN_USE = `SELECT unnest(ARRAY[referer_page_id, target_page_id]) FROM chosen_requests
  UNION SELECT unnest(ARRAY[source_page_id, target_page_id]) FROM chosen_beliefs
  UNION SELECT id FROM pages WHERE dataset_id = $1 AND is_listed AND $2`;

/** Each use of an id, with the number of posts that it stands for. */
function uses(column: string, posts: string, ...others: string[]): string {
  const postless = others.map((table) => `SELECT ${column}, 0 FROM chosen_${table}`);
  return [`SELECT ${column}, 1 FROM ${posts}`, ...postless].join(" UNION ALL ");
}

/** Joins the new id of what a column refers to, under the column's name without `_id`. */
function renumbered(table: string, alias: string): string {
  return `LEFT JOIN new_${table} "${alias}" ON "${alias}".id = old.${alias}_id`;
}

function copiesFrom(source: number): Record<string, string> {
  const names = (table: string, columns: string): string =>
    `(dataset_id, id, post_count, ${columns}) SELECT $1, new_id, posts, ${columns}
     FROM new_${table} JOIN ${table} USING (id) WHERE dataset_id = ${source} ORDER BY new_id`;
  return {
    users: names("users", "name, is_spammer, attributes"),
    tags: names("tags", "name"),
    resources: names("resources", "key, is_publication, title, url, description"),
    posts: `(dataset_id, id, user_id, resource_id, posted_at)
      SELECT $1, old.new_id, "user".new_id, resource.new_id, earliest
      FROM new_posts old ${renumbered("users", "user")} ${renumbered("resources", "resource")} ORDER BY 2`,
    assignments: `(dataset_id, post_id, position, tag_id, assigned_at)
      SELECT $1, post.new_id, position, tag.new_id, assigned_at
      FROM chosen_assignments old ${renumbered("posts", "post")} ${renumbered("tags", "tag")} ORDER BY 2, 3`,
    pages: `(dataset_id, id, type, user_id, tag_id, resource_id, is_listed, name)
      SELECT $1, new_pages.new_id, type, "user".new_id, tag.new_id, resource.new_id, is_listed, name
      FROM chosen_pages old JOIN new_pages USING (id) ${renumbered("users", "user")}
        ${renumbered("tags", "tag")} ${renumbered("resources", "resource")} ORDER BY 2`,
    requests: `(dataset_id, id, requested_at, user_id, referer_kind, referer_page_id, target_page_id,
        status, variant, method)
      SELECT $1, new_requests.new_id, requested_at, "user".new_id, referer_kind, referer_page.new_id,
        target_page.new_id, status, variant, method
      FROM chosen_requests old JOIN new_requests USING (id) ${renumbered("users", "user")}
        ${renumbered("pages", "referer_page")} ${renumbered("pages", "target_page")} ORDER BY 2`,
    beliefs: `(dataset_id, matrix, source_page_id, target_page_id, weight)
      SELECT $1, matrix, source_page.new_id, target_page.new_id, weight
      FROM chosen_beliefs old ${renumbered("pages", "source_page")} ${renumbered("pages", "target_page")}`,
  };
}
