import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { knownMigrations } from "../../src/store/migrate.ts";
import { createDatabase, onDatabase } from "../support/database.ts";
import { eventually } from "../support/eventually.ts";
import { useFolkscope } from "../support/folkscope.ts";
import {
  atMigrationOf,
  atTable,
  digestsOf,
  interrupt,
  saveUntilStruck,
  WAITING,
  wholePostsOf,
} from "../support/interrupt.ts";
import { runFolkscope } from "../support/processes.ts";

const folkscope = useFolkscope();
const { store } = folkscope;
const folder = mkdtempSync(join(tmpdir(), "folkscope-faults-"));
const BACKUP = "test/fixtures/format-1/backup.folkscope";
const sql = (text) => onDatabase(store.url, text);
const kill = (child) => child.kill("SIGKILL");
beforeAll(() => folkscope.run(["simulate", folder, "--scale", "0.2", "--transitions", "300"]));
afterAll(() => rmSync(folder, { recursive: true }));

/** Interrupts work when it comes to write the table, and requires that it changed nothing. */
async function expectNoChange(table, start, strike) {
  const before = await digestsOf(store.url);
  const outcome = await interrupt(store.url, atTable(table), start, strike);
  expect(await digestsOf(store.url)).toEqual(before);
  return outcome;
}

describe.each([
  ["an import", () => folkscope.run(["import", "interrupted", folder])],
  ["a restore", () => folkscope.run(["restore", BACKUP])],
])("%s leaves nothing", (_, start) => {
  test.each(["assignments", "requests", "resources"])("when it is killed at the %s", (table) =>
    expectNoChange(table, start, kill),
  );

  test.each([
    ["is cancelled", (child) => child.kill("SIGINT"), /^Cancelled\.$/m],
    [
      "loses its connection",
      () => sql(`SELECT pg_terminate_backend(pid) ${WAITING}`),
      /^The connection to PostgreSQL was lost/m,
    ],
  ])("when it %s, and says so", async (_, strike, message) => {
    expect(await expectNoChange("assignments", start, strike)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(message),
    });
  });
});

test("a migration that is killed is undone, and the next command applies it", async () => {
  const url = await createDatabase();
  const start = () => runFolkscope(["query", "{ datasets { name } }"], { DATABASE_URL: url });
  const history = () => onDatabase(url, "SELECT FROM _prisma_migrations");
  for (const [table, applied] of Object.entries({ beliefs: 0, stored_files: 1, impressions: 5 })) {
    await interrupt(url, atMigrationOf(table), start, kill);
    expect(await history().catch(() => []), table).toHaveLength(applied);
  }
  expect(await start()).toMatchObject({ status: 0 });
  expect(await history()).toHaveLength(knownMigrations().length);
});

describe("a killed server", () => {
  beforeAll(() => folkscope.run(["restore", BACKUP]));

  test.each([
    ['deriveDataset(dataset: "notes", name: "derived") { name }', "ancestors"],
    ['mergeTags(dataset: "core", tags: ["cooking"], into: "programming") { name }', "pages"],
    ['eraseUser(dataset: "notes", user: "sim-user-1") { posts }', "impressions"],
    ['deleteDataset(name: "notes")', "studies"],
  ])("leaves no part of %s, which then succeeds", async (mutation, table) => {
    const send = () => folkscope.query(`mutation { ${mutation} }`);
    await expectNoChange(
      table,
      () => send().catch(() => {}),
      () => kill(folkscope.server.child),
    );
    await folkscope.restart();
    await send();
  });

  test.each([1, 30])("loses none of %i acknowledged writes, and half-does none", async (nth) => {
    const { server } = folkscope;
    const { acknowledged } = await saveUntilStruck(server, `killed ${nth}`, nth, () =>
      kill(server.child),
    );
    await folkscope.restart();
    expect(acknowledged.length).toBeGreaterThanOrEqual(nth);
    expect(await wholePostsOf(folkscope.server, `killed ${nth}`)).toEqual(
      expect.arrayContaining(acknowledged),
    );
  });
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
    `SELECT (SELECT count(*)::int FROM posts WHERE dataset_id = datasets.id) AS posts,
       (SELECT count(*)::int FROM assignments WHERE dataset_id = datasets.id) AS assignments
     FROM datasets WHERE name = 'busy'`,
  );
  expect(await statistics()).toEqual(stored);
  expect(stored.posts).toBe(600 + saved);
});

test("a server whose connections are all cut goes on with new ones", async () => {
  const before = await statistics();
  await sql(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()",
  );
  await eventually(statistics).toEqual(before);
});
