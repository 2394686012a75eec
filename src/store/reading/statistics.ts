import type { Queryable } from "../datasets.ts";

export type Statistics = Record<"users" | "resources" | "tags" | "posts" | "assignments", number>;

/** Names that only a log or a list of titles brought have no posts, and are not counted. */
export async function countStatistics(client: Queryable, datasetId: number): Promise<Statistics> {
  const posted = "dataset_id = $1 AND post_count > 0";
  const { rows } = await client.query<Statistics>(
    `SELECT * FROM
      (SELECT count(*)::int AS users, coalesce(sum(post_count), 0)::int AS posts FROM users WHERE ${posted}) u,
      (SELECT count(*)::int AS tags, coalesce(sum(post_count), 0)::int AS assignments FROM tags WHERE ${posted}) t,
      (SELECT count(*)::int AS resources FROM resources WHERE ${posted}) r`,
    [datasetId],
  );
  return rows[0];
}
