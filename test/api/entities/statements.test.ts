import { beforeAll, expect, test } from "vitest";
import { runOperation } from "../../../dist/api/run-operation.js";
import { Cache } from "../../../dist/compute/memory/cache.js";
import { Database } from "../../../dist/store/database.js";
import { MAX_PREPARED_STATEMENTS } from "../../../dist/store/prepared-statements.js";
import { eventually } from "../../support/eventually.ts";
import { useFolkscope } from "../../support/folkscope.ts";
import { countLockWaits } from "./support.ts";

const folkscope = useFolkscope();
let database;
beforeAll(async () => {
  database = await Database.open({ url: folkscope.store.url });
  return () => database.close();
});

beforeAll(() =>
  folkscope.write(
    "grid",
    Array.from({ length: 600 }, (_, post) => ({
      user: `u${post % 30}`,
      resource: `r${post % 101}`,
      tags: [`t${post % 7}`, `s${post % 40}`],
      time: post,
    })),
  ),
);

/** Runs an operation in this process with nothing cached, and counts its uses of a connection. */
async function run(document) {
  let statements = 0;
  const acquired = () => statements++;
  database.pool.on("acquire", acquired);
  const context = {
    database,
    cache: new Cache(2 ** 20),
    scopes: new Set(["READ", "RESEARCH"]),
    signal: new AbortController().signal,
  };
  const { data, errors } = await runOperation(context, document);
  database.pool.off("acquire", acquired);
  expect(errors).toBeUndefined();
  return { data, statements };
}

test("a nested query's number of SQL statements does not grow with its page sizes", async () => {
  const nested = (size) =>
    run(`{ dataset(name: "grid") { users(first: ${size}) { nodes {
      posts(first: ${size}, orderBy: TIME_DESC) { nodes { resource { title
        posts(first: ${size}, filter: { tagCount: { min: 1 } }) { totalCount nodes { tags { name } } }
      } } } } } } }`);
  const [small, large] = [await nested(1), await nested(20)];
  expect(large.data.dataset.users.nodes.flatMap(({ posts }) => posts.nodes)).toHaveLength(400);
  // The data set, users, their posts, resources, their posts and counts, and tags.
  expect([small.statements, large.statements]).toEqual([7, 7]);
});

test("a connection does not keep ever more prepared statements", async () => {
  for (let size = 0; size < 1.5 * MAX_PREPARED_STATEMENTS; size++) {
    await run(`{ dataset(name: "grid") { tags(first: ${size}) { nodes { name } } } }`);
  }
  // The pool hands out the connection that was used last.
  const { rowCount } = await database.pool.query("SELECT FROM pg_prepared_statements");
  expect(rowCount).toBeGreaterThan(0);
  expect(rowCount).toBeLessThanOrEqual(MAX_PREPARED_STATEMENTS);
});

test("a statement stops when its client leaves", async () => {
  const { pool } = folkscope.store.database;
  const waiting = () => countLockWaits(pool);
  const holder = await pool.connect();
  await holder.query("BEGIN; LOCK TABLE posts");
  try {
    const client = new AbortController();
    const document = '{ dataset(name: "grid") { countPosts(by: [USER]) { totalCount } } }';
    const request = folkscope.request(document, {}, { signal: client.signal }).catch(() => {});
    await eventually(waiting).toBe(1);
    client.abort();
    await request;
    await eventually(waiting).toBe(0);
  } finally {
    holder.release(true);
  }
  expect(folkscope.server.output.stderr).not.toContain('"level":"error"');
});
