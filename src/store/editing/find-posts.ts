import type { DatasetChange } from "../change-dataset.ts";
import type { Dataset } from "../datasets.ts";
import { tableOf } from "../partitions/table-of.ts";
import { queryAbout } from "../query-about.ts";

export interface PostKey {
  readonly user: string;
  readonly resource: string;
}

export interface StoredPost {
  readonly id: number;
  readonly userId: number;
  readonly resourceId: number;
  readonly tags: readonly string[];
  /** By tag, in seconds. */
  readonly times: readonly (number | null)[];
}

/** For each key, its post, if the data set has it. */
export async function findPosts(
  { client, dataset }: DatasetChange,
  keys: readonly PostKey[],
): Promise<(StoredPost | undefined)[]> {
  const { rows } = await queryAbout<StoredPost & { index: number }>(
    client,
    keys.length,
    find(dataset),
    [dataset.id, keys.map(({ user }) => user), keys.map(({ resource }) => resource)],
  );
  const found = new Map(rows.map((row) => [row.index, row]));
  return keys.map((_, index) => found.get(index));
}

const find = (dataset: Dataset): string => `
  SELECT rank::int - 1 AS index, post.id, user_id AS "userId", resource_id AS "resourceId", tags, times
  FROM unnest($2::text[], $3::text[]) WITH ORDINALITY sought (who, what, rank),
  LATERAL (SELECT * FROM ${tableOf(dataset, "posts")} WHERE dataset_id = $1
    AND user_id = (SELECT id FROM ${tableOf(dataset, "users")} WHERE dataset_id = $1 AND name = who)
    AND resource_id = (SELECT id FROM ${tableOf(dataset, "resources")} WHERE dataset_id = $1 AND key = what) LIMIT 1) post,
  LATERAL (
    SELECT array_agg((SELECT name FROM ${tableOf(dataset, "tags")} WHERE dataset_id = $1 AND id = tag_id) ORDER BY position) AS tags,
      array_agg(extract(epoch FROM assigned_at)::float8 ORDER BY position) AS times
    FROM ${tableOf(dataset, "assignments")} WHERE dataset_id = $1 AND post_id = post.id) tagged`;
