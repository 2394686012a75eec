import type { DatasetChange } from "../change-dataset.ts";
import { tableOf } from "../partitions/table-of.ts";
import { queryAbout } from "../query-about.ts";
import { showPostTexts } from "../writing/show-post-texts.ts";
import { findPosts, type PostKey } from "./find-posts.ts";

/** Returns the ids of the posts that existed. Their names stay, since snapshots still hold them by id. */
export async function deletePosts(
  change: DatasetChange,
  keys: readonly PostKey[],
): Promise<number[]> {
  const posts = (await findPosts(change, keys)).filter((post) => post !== undefined);
  for (const { userId, resourceId } of posts) change.notePost(userId, resourceId, true);
  const ids = [...new Set(posts.map(({ id }) => id))];
  await deletePostsWhere(change, "id", ids);
  return ids;
}

/** Deletes posts with their assignments, and lowers every count. The caller notes the change. */
export async function deletePostsWhere(
  change: DatasetChange,
  column: "id" | "user_id",
  ids: readonly number[],
): Promise<number> {
  const { client, dataset } = change;
  const { rows } = await queryAbout<{ posts: number; retitled: number[] }>(
    client,
    column === "id" ? ids.length : Infinity,
    `WITH deleted AS (
       DELETE FROM ${tableOf(dataset, "posts")}
       WHERE dataset_id = $1 AND ${column} = ANY(ARRAY(SELECT unnest($2::int[]))) RETURNING *),
     untagged AS (
       DELETE FROM ${tableOf(dataset, "assignments")}
       WHERE dataset_id = $1 AND post_id = ANY(ARRAY(SELECT id FROM deleted)) RETURNING tag_id),
     of_users AS (${lowerCounts(tableOf(dataset, "users"), "user_id", "deleted")}),
     of_tags AS (${lowerCounts(tableOf(dataset, "tags"), "tag_id", "untagged")}),
     of_resources AS (
       ${lowerCounts(tableOf(dataset, "resources"), "resource_id", "deleted")} RETURNING id, post_count),
     abandoned AS (
       INSERT INTO abandoned_resources (dataset_id, resource_id)
       SELECT $1, id FROM of_resources WHERE post_count = 0 ON CONFLICT DO NOTHING)
     SELECT count(*)::int AS posts,
       ARRAY(SELECT resource_id FROM deleted WHERE coalesce(title, description) IS NOT NULL) AS retitled
     FROM deleted`,
    [dataset.id, ids],
  );
  await showPostTexts(change, rows[0].retitled);
  return rows[0].posts;
}

/** Takes one post from a name's count for each of the `removed` rows that refers to it. */
export function lowerCounts(table: string, column: string, removed: string): string {
  return `UPDATE ${table} SET post_count = post_count - posts
    FROM (SELECT ${column}, count(*) AS posts FROM ${removed} GROUP BY ${column}) lost
    WHERE dataset_id = $1 AND id = ${column}`;
}
