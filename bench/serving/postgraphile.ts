import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

/**
 * One data set as PostGraphile's user would expose it: views with smart tags for their keys, a view
 * that saves it a level between a post and its tags, and functions for the filters. They name the
 * data set's own partitions, as Folkscope does, which spares the planner the others.
 */
const viewsOf = (datasetId) => `
  DROP SCHEMA IF EXISTS peer CASCADE;
  CREATE SCHEMA peer;
  CREATE VIEW peer.users AS SELECT id, name, post_count FROM users_${datasetId};
  CREATE VIEW peer.resources AS
    SELECT id, key, title, post_count FROM resources_${datasetId};
  CREATE VIEW peer.posts AS
    SELECT id, user_id, resource_id, posted_at FROM posts_${datasetId};
  CREATE VIEW peer.post_tags AS SELECT post_id, position, name
    FROM assignments_${datasetId} JOIN tags_${datasetId} tags ON tags.id = tag_id;
  COMMENT ON VIEW peer.users IS E'@primaryKey id\\n@unique name';
  COMMENT ON VIEW peer.resources IS E'@primaryKey id\\n@unique key';
  COMMENT ON VIEW peer.posts IS E'@primaryKey id
@foreignKey (user_id) references users (id)
@foreignKey (resource_id) references resources (id)';
  COMMENT ON VIEW peer.post_tags IS E'@primaryKey post_id,position
@foreignKey (post_id) references posts (id)';
  CREATE FUNCTION peer.tagged_posts(tag text, since timestamptz) RETURNS SETOF peer.posts
  LANGUAGE sql STABLE AS $$
    ${postsWithTag(datasetId)} AND posted_at >= since ORDER BY post_id $$;
  CREATE FUNCTION peer.twice_tagged_posts(tag text, other text) RETURNS SETOF peer.posts
  LANGUAGE sql STABLE AS $$
    ${postsWithTag(datasetId)} AND EXISTS (SELECT FROM public.assignments_${datasetId}
      WHERE post_id = tagged.post_id AND tag_id = ${idOfTag(datasetId, "other")})
    ORDER BY post_id $$;`;

/** In the order of the tag's own index, so that a page stops early and nothing is sorted. */
const postsWithTag = (datasetId) => `SELECT posts.*
  FROM public.assignments_${datasetId} tagged JOIN peer.posts ON posts.id = post_id
  WHERE tag_id = ${idOfTag(datasetId, "tag")}`;

const idOfTag = (datasetId, name) =>
  `(SELECT id FROM public.tags_${datasetId} WHERE name = ${name})`;

/** Runs `work` against the `postgraphile` command in production mode, on Folkscope's database. */
export async function withPostGraphile(command, { pool }, datasetId, work) {
  await pool.query(viewsOf(datasetId));
  const { host, port: databasePort, user, database } = pool.options;
  const port = await freePort();
  const options = {
    connection: `postgres://${user}@/${database}?host=${encodeURIComponent(host)}&port=${databasePort}`,
    schema: "peer",
    host: "127.0.0.1",
    port,
    "max-pool-size": pool.options.max,
    "simple-collections": "both",
  };
  const args = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const child = spawn(command, [...args, "--disable-query-log", "--disable-graphiql"], {
    env: { ...process.env, NODE_ENV: "production", PGOPTIONS: "-c jit=off" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  try {
    await Promise.race([once(child.stdout, "data"), closed]);
    return await work({ origin: `http://127.0.0.1:${port}`, child });
  } finally {
    child.kill();
    await closed;
    await pool.query("DROP SCHEMA peer CASCADE");
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
