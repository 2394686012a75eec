import type { PostColumns } from "../../folksonomy/columns.ts";
import type { DatasetChange } from "../change-dataset.ts";
import { integerArray } from "../integer-array.ts";
import { tableOf } from "../partitions/table-of.ts";
import { queryAbout } from "../query-about.ts";
import type { PostText } from "./post-texts.ts";

/** For positions in a batch of posts, the ids that those posts are stored under. */
export type StoredIds = ReadonlyMap<number, number>;

interface MergedTag {
  readonly postId: number;
  readonly tagId: number;
  readonly isNew: boolean;
  /** Of its post, after the merge. */
  readonly tagCount: number;
}

/**
 * Stored posts gain the tags that they lack, and they and their tags keep their earliest times.
 * Returns the tag of each assignment that is new. `checkSize` sees how many tags a post has grown to.
 */
export async function mergeTagsIntoPosts(
  change: DatasetChange,
  posts: PostColumns,
  storedIds: StoredIds,
  checkSize: (post: number, tagCount: number) => void,
): Promise<number[]> {
  if (storedIds.size === 0) return [];
  const { client, dataset } = change;
  const { offsets, values } = posts.tags;
  const [postIds, tags, milliseconds]: number[][] = [[], [], []];
  for (const [post, id] of storedIds) {
    for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
      postIds.push(id);
      tags.push(values[entry]);
      milliseconds.push(Math.round(posts.assignedAt[entry] * 1000));
    }
  }
  const { rows } = await queryAbout<MergedTag>(
    client,
    postIds.length,
    merge(tableOf(dataset, "posts"), tableOf(dataset, "assignments")),
    [dataset.id, ...[postIds, tags, milliseconds].map(integerArray)],
  );
  const postOfId = new Map([...storedIds].map(([post, id]) => [id, post]));
  for (const { postId, isNew, tagCount } of rows) {
    const post = postOfId.get(postId) as number;
    if (isNew) checkSize(post, tagCount);
    change.notePost(posts.user[post], posts.resource[post]);
  }
  return rows.filter(({ isNew }) => isNew).map(({ tagId }) => tagId);
}

const merge = (posts: string, assignments: string): string => `
  WITH differing AS MATERIALIZED (
    SELECT given.post_id, given.tag_id, given.rank, at, stored.position IS NULL AS is_new
    FROM unnest($2::int[], $3::int[], $4::bigint[]) WITH ORDINALITY given (post_id, tag_id, ms, rank)
    CROSS JOIN LATERAL (SELECT to_timestamp(ms / 1000.0::float8)::timestamptz(3) AS at) converted
    LEFT JOIN LATERAL (SELECT position, assigned_at FROM ${assignments}
      WHERE tag_id = given.tag_id AND post_id = given.post_id LIMIT 1) stored ON true
    WHERE stored.position IS NULL OR at < coalesce(assigned_at, 'infinity')
  ), sizes AS MATERIALIZED (
    SELECT post_id, last_position, (stored_tags + new_tags)::int AS tag_count
    FROM (SELECT post_id, count(*) FILTER (WHERE is_new) AS new_tags FROM differing GROUP BY post_id) grown
    CROSS JOIN LATERAL (SELECT max(position) AS last_position, count(*) AS stored_tags
      FROM ${assignments} WHERE post_id = grown.post_id) stored
  ), merged AS (
    INSERT INTO ${assignments} (dataset_id, post_id, position, tag_id, assigned_at)
    SELECT $1, post_id, last_position + row_number() OVER (PARTITION BY post_id ORDER BY rank), tag_id, at
    FROM differing JOIN sizes USING (post_id)
    ON CONFLICT (dataset_id, tag_id, post_id) DO UPDATE SET assigned_at = excluded.assigned_at
  ), backdated AS (
    UPDATE ${posts} SET posted_at = earliest
    FROM (SELECT post_id, min(at) AS earliest FROM differing GROUP BY post_id) times
    WHERE id = post_id AND earliest < coalesce(posted_at, 'infinity')
  )
  SELECT post_id AS "postId", tag_id AS "tagId", is_new AS "isNew", tag_count AS "tagCount"
  FROM differing JOIN sizes USING (post_id)`;

const MERGED_TEXTS = `nullif(coalesce(new_title, title), ''),
  nullif(coalesce(new_description, description), '')`;

/** Gives stored posts these texts, and returns the resource of each post that this changes. */
export async function mergeTextsIntoPosts(
  change: DatasetChange,
  texts: readonly PostText[],
): Promise<number[]> {
  if (texts.length === 0) return [];
  const { client, dataset } = change;
  const { rows } = await queryAbout<{ who: number; what: number }>(
    client,
    texts.length,
    `UPDATE ${tableOf(dataset, "posts")} SET (title, description) = (${MERGED_TEXTS})
     FROM unnest($1::int[], $2::int[], $3::text[], $4::text[]) given (who, what, new_title, new_description)
     WHERE resource_id = what AND user_id = who AND (title, description) IS DISTINCT FROM (${MERGED_TEXTS})
     RETURNING who, what`,
    (["user", "resource", "title", "description"] as const).map((part) =>
      texts.map((text) => text[part]),
    ),
  );
  for (const { who, what } of rows) change.notePost(who, what);
  return rows.map(({ what }) => what);
}
