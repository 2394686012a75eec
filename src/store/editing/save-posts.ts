import type { PostRecord, ResourceRecord } from "../../formats/records.ts";
import type { DatasetChange } from "../change-dataset.ts";
import type { Dataset } from "../datasets.ts";
import { tableOf } from "../partitions/table-of.ts";
import { queryAbout } from "../query-about.ts";
import { lowerCounts } from "./delete-posts.ts";
import { findPosts, type StoredPost } from "./find-posts.ts";
import { writeRecords } from "./write-records.ts";

interface Edit {
  readonly stored: StoredPost;
  readonly tags: readonly string[];
  readonly times: readonly (number | null)[];
}

/**
 * Gives each post exactly these tags, and returns the posts' ids. A given time is that of all its
 * tags. Otherwise a tag that the post already had keeps its time, and any other is added now.
 * `resources` is what each post says about its resource.
 */
export async function savePosts(
  change: DatasetChange,
  posts: readonly PostRecord[],
  resources: readonly ResourceRecord[],
): Promise<number[]> {
  const now = Date.now() / 1000;
  const storedPosts = await findPosts(change, posts);
  let nextId = change.dataset.nextPostId;

  // The writer only ever adds: new names, new posts in the order given, and the tags a post lacks.
  const additions = posts.map((post, index) => {
    const stored = new Set(storedPosts[index]?.tags);
    return { ...post, tags: post.tags.filter((tag) => !stored.has(tag)), time: post.time ?? now };
  });
  await writeRecords(change, [...additions, ...(await unshared(change, posts, resources))]);

  const edits = posts.flatMap(({ tags, time }, index): Edit[] => {
    const stored = storedPosts[index];
    if (!stored) return [];
    const timeOf = new Map(stored.tags.map((tag, at) => [tag, stored.times[at]]));
    const times = tags.map((tag) => time ?? (timeOf.has(tag) ? (timeOf.get(tag) ?? null) : now));
    const isSame = JSON.stringify([tags, times]) === JSON.stringify([stored.tags, stored.times]);
    return isSame ? [] : [{ stored, tags, times }];
  });
  if (edits.length > 0) await replaceTags(change, edits);
  return storedPosts.map((stored) => stored?.id ?? nextId++);
}

/**
 * The facts about resources that these posts may set without changing what others see. That is all of
 * them while no other user or catalogue has the resource, and afterwards only a URL that was missing.
 */
async function unshared(
  { client, dataset }: DatasetChange,
  posts: readonly PostRecord[],
  resources: readonly ResourceRecord[],
): Promise<ResourceRecord[]> {
  if (resources.every(({ url, isPublication }) => (url ?? isPublication) === undefined)) return [];
  const { rows } = await queryAbout<{ isShared: boolean; hasUrl: boolean }>(
    client,
    posts.length,
    `SELECT url IS NOT NULL AS "hasUrl", (title IS NOT NULL AND NOT title_from_post) OR EXISTS (
         SELECT FROM ${tableOf(dataset, "posts")} WHERE dataset_id = $1 AND resource_id = resource.id
           AND user_id IS DISTINCT FROM (
             SELECT id FROM ${tableOf(dataset, "users")} WHERE dataset_id = $1 AND name = who)
       ) AS "isShared"
     FROM unnest($2::text[], $3::text[]) WITH ORDINALITY sought (who, what, rank)
     LEFT JOIN LATERAL (SELECT * FROM ${tableOf(dataset, "resources")}
       WHERE dataset_id = $1 AND key = what LIMIT 1) resource ON true
     ORDER BY rank`,
    [dataset.id, posts.map(({ user }) => user), posts.map(({ resource }) => resource)],
  );
  return resources.map((resource, index) => {
    const { isShared, hasUrl } = rows[index];
    return isShared
      ? { kind: "resource", key: resource.key, url: hasUrl ? undefined : resource.url }
      : resource;
  });
}

async function replaceTags(change: DatasetChange, edits: readonly Edit[]): Promise<void> {
  const { client, dataset } = change;
  await queryAbout(client, edits.length, removeTags(dataset), [
    dataset.id,
    edits.map(({ stored }) => stored.id),
  ]);
  await queryAbout(client, edits.length, addTags(dataset), [
    dataset.id,
    edits.flatMap(({ stored, tags }) => tags.map(() => stored.id)),
    edits.flatMap(({ tags }) => [...tags.keys()]),
    edits.flatMap(({ tags }) => tags),
    edits.flatMap(({ times }) => times),
  ]);
  for (const { stored } of edits) change.notePost(stored.userId, stored.resourceId);
}

const removeTags = (dataset: Dataset): string => `
  WITH removed AS (
    DELETE FROM ${tableOf(dataset, "assignments")}
    WHERE dataset_id = $1 AND post_id = ANY(ARRAY(SELECT unnest($2::int[]))) RETURNING tag_id)
  ${lowerCounts(tableOf(dataset, "tags"), "tag_id", "removed")}`;

/** As on import, a post's time is that of its earliest tag. */
const addTags = (dataset: Dataset): string => `
  WITH added AS (
    INSERT INTO ${tableOf(dataset, "assignments")} (dataset_id, post_id, position, tag_id, assigned_at)
    SELECT $1, post_id, position, (SELECT id FROM ${tableOf(dataset, "tags")} WHERE dataset_id = $1 AND name = tag),
      to_timestamp(seconds)
    FROM unnest($2::int[], $3::int[], $4::text[], $5::float8[]) given (post_id, position, tag, seconds)
    RETURNING *
  ), dated AS (
    UPDATE ${tableOf(dataset, "posts")} SET posted_at = earliest
    FROM (SELECT post_id, min(assigned_at) AS earliest FROM added GROUP BY post_id) times
    WHERE dataset_id = $1 AND id = post_id
  )
  UPDATE ${tableOf(dataset, "tags")} SET post_count = post_count + posts
  FROM (SELECT tag_id, count(*) AS posts FROM added GROUP BY tag_id) gained
  WHERE dataset_id = $1 AND id = tag_id`;
