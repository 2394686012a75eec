import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { eventually } from "../support/eventually.ts";
import { useFolkscope } from "../support/folkscope.ts";
import { spawnFolkscope } from "../support/processes.ts";

const folkscope = useFolkscope();
const folder = mkdtempSync(join(tmpdir(), "folkscope-faults-"));
const sql = async (text) => (await folkscope.store.database.pool.query(text)).rows;
beforeAll(() => folkscope.run(["simulate", folder, "--transitions", "300"]));
afterAll(() => rmSync(folder, { recursive: true }));

const TABLES = [
  "datasets",
  "posts",
  "assignments",
  "requests",
  "pages",
  "users",
  "tags",
  "resources",
];
const rowCounts = () =>
  sql(`SELECT ${TABLES.map((table) => `(SELECT count(*) FROM ${table}) AS ${table}`).join()}`);
const WAITING =
  "FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'";

/** Starts an import, lets it come as far as writing the table, and then strikes. */
async function interruptedAt(table, strike) {
  const blocker = await folkscope.store.database.pool.connect();
  await blocker.query(`BEGIN; LOCK ${table} IN SHARE MODE`);
  const importer = spawnFolkscope(["import", "interrupted", folder], folkscope.env());
  const closed = once(importer, "close");
  let stderr = "";
  importer.stderr.on("data", (chunk) => (stderr += chunk));
  await eventually(() => sql(`SELECT ${WAITING}`)).toHaveLength(1);
  await strike(importer);
  const [status] = await closed;
  await blocker.query("ROLLBACK").finally(() => blocker.release());
  await eventually(() =>
    sql(
      "SELECT FROM pg_stat_activity WHERE datname = current_database() AND backend_xid IS NOT NULL",
    ),
  ).toEqual([]);
  return { status, stderr };
}

test.each(["assignments", "requests", "resources"])(
  "an importer killed while it writes %s leaves nothing",
  async (table) => {
    const before = await rowCounts();
    await interruptedAt(table, (importer) => importer.kill("SIGKILL"));
    expect(await rowCounts()).toEqual(before);
  },
);

test.each([
  ["is cancelled", (importer) => importer.kill("SIGINT"), /^Cancelled\.$/m],
  [
    "loses its connection",
    () => sql(`SELECT pg_terminate_backend(pid) ${WAITING}`),
    /connection to PostgreSQL was lost/,
  ],
])("an import that %s says so, and leaves nothing", async (_, strike, message) => {
  const before = await rowCounts();
  expect(await interruptedAt("assignments", strike)).toEqual({
    status: 1,
    stderr: expect.stringMatching(message),
  });
  expect(await rowCounts()).toEqual(before);
});

const SAVE = `mutation ($resource: String!) { savePost(dataset: "busy", post: { user: "ann", resource: $resource, tags: ["a", "b"] }) { id } }`;
const statistics = async () =>
  (await folkscope.query(`{ dataset(name: "busy") { statistics { posts assignments } } }`)).dataset
    .statistics;

test("imports and mutations on one data set at once lose and double nothing", async () => {
  await folkscope.query(`mutation { createDataset(name: "busy") { name } }`);
  let [saved, isImporting] = [0, true];
  const saving = (async () => {
    while (isImporting) await folkscope.query(SAVE, { resource: `r${++saved}` });
  })();
  await Promise.all([1, 2].map(() => folkscope.import("busy", folder))).finally(
    () => (isImporting = false),
  );
  await saving;
  const [stored] = await sql(
    "SELECT (SELECT count(*)::int FROM posts) AS posts, (SELECT count(*)::int FROM assignments) AS assignments",
  );
  expect(await statistics()).toEqual(stored);
  expect(stored.posts).toBe(3000 + saved);
});

test("a server killed amid writes loses none that it acknowledged, and half-does none", async () => {
  const before = await statistics();
  let acknowledged = 0;
  const saves = Array.from({ length: 40 }, async (_, index) => {
    await folkscope.query(SAVE, { resource: `killed ${index}` });
    if (++acknowledged === 10) folkscope.server.child.kill("SIGKILL");
  });
  await Promise.allSettled(saves);
  await folkscope.restart();
  const after = await statistics();
  expect(after.posts - before.posts).toBeGreaterThanOrEqual(acknowledged);
  expect(after.assignments - before.assignments).toBe(2 * (after.posts - before.posts));
});

test("a server whose connections are all cut goes on with new ones", async () => {
  const before = await statistics();
  await sql(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()",
  );
  await eventually(statistics).toEqual(before);
});
