import type pg from "pg";
import { shared } from "../../basics/shared-arrays.ts";
import { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { Names } from "../../folksonomy/names.ts";
import { selectPosts } from "../../folksonomy/select-posts.ts";
import type { Dataset, Queryable } from "../datasets.ts";
import { integers, loadColumns, onlyWhere, texts, times } from "./load-columns.ts";
import { HAS_LONG_TEXT, loadVocabulary, MAX_TEXT_LENGTH } from "./load-vocabulary.ts";
import { readAlongside } from "./read-alongside.ts";

/** From this size on, a second connection saves more time than opening it takes. */
const POSTS_WORTH_TWO_CONNECTIONS = 30_000;

const HAS_TEXT = "title IS NOT NULL OR description IS NOT NULL";

/**
 * A data set's posts, without those of spammers. The client must be in a consistent read. Given the
 * pool that it came from, a second connection reads the assignments meanwhile.
 */
export async function loadFolksonomy(
  client: Queryable,
  dataset: Dataset,
  pool?: pg.Pool,
): Promise<Folksonomy> {
  const ids = { dataset, end: dataset.nextPostId };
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
  const { key, titles, descriptions, ...posts } = await loadColumns(
    client,
    { ...ids, table: "posts", orderBy: ["id"], isLong: HAS_LONG_TEXT },
    {
      user: integers("user_id"),
      resource: integers("resource_id"),
      time: times("posted_at"),
      key: onlyWhere(HAS_TEXT, texts("user_id || ' ' || resource_id")),
      titles: onlyWhere(HAS_TEXT, texts(`left(title, ${MAX_TEXT_LENGTH})`)),
      descriptions: onlyWhere(HAS_TEXT, texts(`left(description, ${MAX_TEXT_LENGTH})`)),
    },
  );
  const postTexts = { keys: Names.ofColumn(key).data, titles, descriptions };
  const { postId, tag, assignedAt } = await (second?.result ?? loadAssignments(client));
  const tags = { offsets: offsetsOfPosts(postId, posts.user.length), values: tag };
  return withoutSpammers(
    client,
    dataset,
    Folksonomy.of({ ...vocabulary, postTexts }, { ...posts, tags, assignedAt }),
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
