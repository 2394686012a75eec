import type pg from "pg";
import { shared } from "../basics/shared-arrays.ts";
import { Folksonomy } from "../folksonomy/folksonomy.ts";
import { revise, type SavedPost } from "../folksonomy/revise.ts";
import { selectPosts } from "../folksonomy/select-posts.ts";
import { NO_USER } from "./change-dataset.ts";
import type { Dataset, Queryable } from "./datasets.ts";
import { integers, loadColumns, times } from "./load-columns.ts";
import { loadVocabulary } from "./load-vocabulary.ts";
import { readAlongside } from "./read-alongside.ts";
import { reviseResources } from "./revise-resources.ts";

/** From this size on, a second connection saves more time than opening it takes. */
const POSTS_WORTH_TWO_CONNECTIONS = 30_000;

/**
 * A data set's posts, without those of spammers. The client must be in a consistent read. Given the
 * pool that it came from, a second connection reads the assignments meanwhile.
 */
export async function loadFolksonomy(
  client: Queryable,
  dataset: Dataset,
  pool?: pg.Pool,
): Promise<Folksonomy> {
  const ids = { datasetId: dataset.id, end: dataset.nextPostId };
  const loadAssignments = (reader: Queryable): Promise<Assignments> =>
    loadColumns(
      reader,
      { ...ids, table: "assignments", orderBy: ["post_id", "position"] },
      { postId: integers("post_id"), tag: integers("tag_id"), assignedAt: times("assigned_at") },
    );
  const second =
    pool && ids.end >= POSTS_WORTH_TWO_CONNECTIONS
      ? await readAlongside(pool, client, loadAssignments)
      : undefined;

  const vocabulary = await loadVocabulary(client, dataset);
  const posts = await loadColumns(
    client,
    { ...ids, table: "posts", orderBy: ["id"] },
    { user: integers("user_id"), resource: integers("resource_id"), time: times("posted_at") },
  );
  const { postId, tag, assignedAt } = await (second?.result ?? loadAssignments(client));
  const tags = { offsets: offsetsOfPosts(postId, posts.user.length), values: tag };
  return withoutSpammers(
    client,
    dataset,
    Folksonomy.of(vocabulary, { ...posts, tags, assignedAt }),
  );
}

interface Assignments {
  readonly postId: Int32Array;
  readonly tag: Int32Array;
  readonly assignedAt: Float64Array;
}

async function withoutSpammers(
  client: Queryable,
  dataset: Dataset,
  folksonomy: Folksonomy,
): Promise<Folksonomy> {
  const { rows } = await client.query<{ id: number }>(
    "SELECT id FROM users WHERE dataset_id = $1 AND is_spammer AND post_count > 0",
    [dataset.id],
  );
  if (rows.length === 0) return folksonomy;
  const spammers = new Set(rows.map(({ id }) => id));
  return selectPosts(folksonomy, (post) => !spammers.has(folksonomy.posts.user[post]));
}

/** Every post has an assignment, so the nth run of equal ids belongs to the nth post. */
export function offsetsOfPosts(postId: Int32Array, postCount: number): Int32Array {
  const offsets = shared(Int32Array, postCount + 1);
  for (let end = 1, post = 0; end <= postId.length; end++) {
    if (end === postId.length || postId[end] !== postId[end - 1]) offsets[++post] = end;
  }
  return offsets;
}

/** Brings a folksonomy of `version`, no older than the data set's `revisableFrom`, up to date. */
export async function reviseFolksonomy(
  client: Queryable,
  dataset: Dataset,
  earlier: Folksonomy,
  version: number,
): Promise<Folksonomy> {
  const extended = await loadVocabulary(client, dataset, earlier.data.vocabulary);
  const { rows } = await client.query<SavedPost & { wasDeleted: boolean }>({
    name: "changed posts",
    text: CHANGED_POSTS,
    values: [dataset.id, version],
  });
  const resources = rows.filter(({ user }) => user === NO_USER).map(({ resource }) => resource);
  return revise(earlier, {
    vocabulary: await reviseResources(client, dataset, extended, resources),
    deleted: rows.filter(({ wasDeleted }) => wasDeleted),
    saved: rows.filter(({ tags }) => tags !== null),
  });
}

const seconds = (column: string): string =>
  `coalesce(extract(epoch FROM ${column})::float8, 'NaN')`;

const CHANGED_POSTS = `
  SELECT user_id AS user, resource_id AS resource, "wasDeleted", time, tags, "assignedAt"
  FROM (SELECT user_id, resource_id, bool_or(was_deleted) AS "wasDeleted" FROM post_changes
    WHERE dataset_id = $1 AND version > $2 GROUP BY user_id, resource_id) changed
  LEFT JOIN LATERAL (SELECT id, ${seconds("posted_at")} AS time FROM posts
    WHERE dataset_id = $1 AND user_id = changed.user_id AND resource_id = changed.resource_id
      AND NOT (SELECT is_spammer FROM users WHERE dataset_id = $1 AND id = changed.user_id)
    LIMIT 1) post ON true,
  LATERAL (SELECT array_agg(tag_id ORDER BY position) AS tags,
      array_agg(${seconds("assigned_at")} ORDER BY position) AS "assignedAt"
    FROM assignments WHERE dataset_id = $1 AND post_id = post.id) tagged
  ORDER BY post.id`;
