import { readFileSync } from "node:fs";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { Database } from "../../src/store/database.ts";
import { findDataset } from "../../src/store/datasets.ts";
import { loadFolksonomy } from "../../src/store/loading/load-folksonomy.ts";
import { asOutage } from "../../src/store/outage.ts";
import { writeDataset } from "../../src/store/writing/write-dataset.ts";
import { createDatabase, onDatabase } from "../support/database.ts";
import { useFolkscope } from "../support/folkscope.ts";
import { digestsOf, interrupt } from "../support/interrupt.ts";
import { runFolkscope } from "../support/processes.ts";

const folkscope = useFolkscope();
const { store } = folkscope;
const POSTS = [{ kind: "post", user: "ann", resource: "r", tags: ["a", "b"] }];

async function written(name) {
  await folkscope.write(name, POSTS);
  return findDataset(store.database.pool, name);
}

const remove = (name) => folkscope.query(`mutation { deleteDataset(name: "${name}") }`);
const tagsOf = async (name) =>
  (await folkscope.query(`{ dataset(name: "${name}") { posts { nodes { tags { name } } } } }`))
    .dataset.posts.nodes[0].tags.length;

/** The bytes in each table that holds, or held, the assignments of a data set. */
const assignmentBytes = async ({ id }) =>
  (
    await onDatabase(
      store.url,
      `SELECT pg_relation_size(oid)::int AS bytes FROM pg_class WHERE relname ~ 'assignments_${id}$'`,
    )
  ).map(({ bytes }) => bytes);

/** A reader that has run `sql`, and keeps its version of the data and its locks. */
async function openReader(sql) {
  const reader = new pg.Client(store.url);
  await reader.connect();
  onTestFinished(() => reader.end());
  await reader.query(`BEGIN ISOLATION LEVEL REPEATABLE READ; ${sql}`);
  return reader;
}

test("deleting a data set drops its tables", async () => {
  const dataset = await written("dropped");
  expect(await assignmentBytes(dataset)).toEqual([8192]);
  await remove("dropped");
  expect(await assignmentBytes(dataset)).toEqual([]);
});

test("the disk comes back while another data set is being read, and a late reader is told", async () => {
  const [doomed, other] = [await written("emptied"), await written("being read")];
  const reader = await openReader(`SELECT FROM posts WHERE dataset_id = ${other.id}`);
  await remove("emptied");
  expect(await assignmentBytes(doomed)).toEqual([0]);
  expect(await tagsOf("being read")).toBe(2);
  expect(await loadFolksonomy(reader, doomed).catch(asOutage)).toMatchObject({ code: "NOT_FOUND" });
  await reader.query("ROLLBACK");
  await remove("being read");
  expect(await assignmentBytes(doomed)).toEqual([]);
});

test("whoever is reading a deleted data set reads it whole, and the next start drops it", async () => {
  const dataset = await written("held");
  const reader = await openReader(`SELECT FROM users WHERE dataset_id = ${dataset.id}`);
  await remove("held");
  expect((await loadFolksonomy(reader, dataset)).tagsOf(0)).toHaveLength(2);
  await reader.query("ROLLBACK");
  await (await Database.open({ url: store.url })).close();
  expect(await assignmentBytes(dataset)).toEqual([]);
});

test("other data sets are read, made and deleted in the middle of an import", async () => {
  await written("bystander");
  const passing = await written("passing");
  await writeDataset(store.database, "importing", { batchSize: 1 }, async (writer) => {
    await writer.write(POSTS);
    await writer.written();
    expect(await tagsOf("bystander")).toBe(2);
    await written("newcomer");
    await remove("passing");
    expect(await assignmentBytes(passing)).toEqual([0]);
  });
  expect([await tagsOf("importing"), await tagsOf("newcomer")]).toEqual([2, 2]);
});

async function formatTwo(sql = "") {
  const url = await createDatabase();
  await onDatabase(url, readFileSync("test/fixtures/format-2/database.sql", "utf8"));
  await onDatabase(url, sql);
  return url;
}

const open = (url) => runFolkscope(["query", "{ __typename }"], { DATABASE_URL: url });

test.each([
  ["while columns are added", "LOCK requests IN SHARE MODE"],
  ["while tables are set aside", "LOCK beliefs IN SHARE MODE"],
  ["between two data sets", "CREATE TABLE assignments_3 ()"],
])("a migration to partitions that is killed %s loses nothing", async (_, obstacle) => {
  const [killed, whole] = [await formatTwo(), await formatTwo()];
  await interrupt(
    killed,
    obstacle,
    () => open(killed),
    (child) => child.kill("SIGKILL"),
  );
  for (const url of [killed, whole]) expect(await open(url)).toMatchObject({ status: 0 });
  expect(await digestsOf(killed)).toEqual(await digestsOf(whole));
  expect(
    await onDatabase(killed, "SELECT FROM pg_tables WHERE tablename ~ '^unpartitioned'"),
  ).toEqual([]);
});

test("an earlier format's note becomes its only post's, and any other text the catalogue's", async () => {
  const url = await formatTwo(`INSERT INTO datasets (id, name) VALUES (9, 'old');
    INSERT INTO resources (dataset_id, id, post_count, key, title, description) VALUES
      (9, 0, 1, 'r', 'Title', 'Note'), (9, 1, 1, 'https://example.org/', 'Page', NULL),
      (9, 2, 1, 'film', 'Film', NULL), (9, 3, 2, 'shared', 'Title', 'Note');
    INSERT INTO posts VALUES (9, 0, 0, 0), (9, 1, 0, 1), (9, 2, 0, 2), (9, 3, 0, 3), (9, 4, 1, 3)`);
  await open(url);
  const rows = await onDatabase(
    url,
    `SELECT posts.title AS own, resources.title, title_from_post
    FROM posts_9 posts JOIN resources_9 resources ON resources.id = resource_id ORDER BY posts.id`,
  );
  expect(rows.map(Object.values)).toEqual([
    ["Title", "Title", true],
    ["Page", "Page", true],
    [null, "Film", false],
    [null, "Title", false],
    [null, "Title", false],
  ]);
});
