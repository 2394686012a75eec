import { expect } from "vitest";

const name = (table, id, column = "name") =>
  `(SELECT ${column} FROM ${table} WHERE dataset_id = $1 AND id = ${id})`;
const milliseconds = (column) => `(extract(epoch FROM ${column}) * 1000)::float8`;
const page = (id) => `(SELECT jsonb_strip_nulls(jsonb_build_object('type', type, 'name', name,
  'user', ${name("users", "user_id")}, 'tag', ${name("tags", "tag_id")},
  'resource', ${name("resources", "resource_id", "key")})) FROM pages WHERE dataset_id = $1 AND id = ${id})`;

const QUERIES = {
  posts: `SELECT ${name("users", "user_id")} AS user, ${name("resources", "resource_id", "key")} AS resource,
      ${milliseconds("posted_at")} AS time, title,
      (SELECT json_agg(json_build_array(${name("tags", "tag_id")}, ${milliseconds("assigned_at")}) ORDER BY position)
        FROM assignments WHERE dataset_id = $1 AND post_id = posts.id) AS tags
    FROM posts WHERE dataset_id = $1 ORDER BY id`,
  requests: `SELECT ${name("users", "requests.user_id")} AS user, ${milliseconds("requested_at")} AS time,
      coalesce(${page("referer_page_id")}, to_jsonb(referer_kind)) AS referer,
      coalesce(${page("target_page_id")}, '"other"') AS target, method, status
    FROM requests WHERE dataset_id = $1 ORDER BY id`,
  beliefs: `SELECT matrix, ${page("source_page_id")} AS source, ${page("target_page_id")} AS target, weight
    FROM beliefs WHERE dataset_id = $1 ORDER BY 1, 2, 3`,
  users: `SELECT name, is_spammer AS "isSpammer", attributes FROM users WHERE dataset_id = $1 ORDER BY name`,
  tags: "SELECT name FROM tags WHERE dataset_id = $1 ORDER BY name",
  resources: `SELECT key, title, url, description, is_publication AS "isPublication"
    FROM resources WHERE dataset_id = $1 ORDER BY key`,
};

const dangling = (table, column, target) => `SELECT '${table}.${column}' AS flaw FROM ${table} t
  WHERE dataset_id = $1 AND ${column} IS NOT NULL
    AND NOT EXISTS (SELECT FROM ${target} WHERE dataset_id = $1 AND id = t.${column})`;
const miscounted = (
  table,
  column,
  counted,
) => `SELECT '${table}.post_count' FROM ${table} t WHERE dataset_id = $1
  AND post_count <> (SELECT count(*) FROM ${counted} WHERE dataset_id = $1 AND ${column} = t.id)`;

/** What foreign keys and triggers would hold, if there were any. */
const FLAWS = [
  dangling("posts", "user_id", "users"),
  dangling("posts", "resource_id", "resources"),
  dangling("assignments", "post_id", "posts"),
  dangling("assignments", "tag_id", "tags"),
  dangling("pages", "user_id", "users"),
  dangling("pages", "tag_id", "tags"),
  dangling("pages", "resource_id", "resources"),
  dangling("requests", "user_id", "users"),
  dangling("requests", "referer_page_id", "pages"),
  dangling("requests", "target_page_id", "pages"),
  dangling("beliefs", "source_page_id", "pages"),
  dangling("beliefs", "target_page_id", "pages"),
  miscounted("users", "user_id", "posts"),
  miscounted("resources", "resource_id", "posts"),
  miscounted("tags", "tag_id", "assignments"),
].join(" UNION ALL ");

/** All that is stored of a data set, by name and with times in milliseconds. Its references must be whole. */
export async function contentsOf({ store }, dataset) {
  const { pool } = store.database;
  const { id } = (await pool.query("SELECT id FROM datasets WHERE name = $1", [dataset])).rows[0];
  const rowsOf = async (name, text) => (await pool.query({ name, text, values: [id] })).rows;
  expect(await rowsOf("flaws", FLAWS)).toEqual([]);
  const contents = { posts: [], requests: [], beliefs: [], users: [], tags: [], resources: [] };
  for (const [part, query] of Object.entries(QUERIES))
    contents[part] = await rowsOf(`all ${part}`, query);
  return contents;
}
