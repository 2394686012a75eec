import { readdirSync, readFileSync } from "node:fs";
import { runMigrations, Logger } from "graphile-worker";
import { describe, expect, onTestFinished, test } from "vitest";
import { RELEASE } from "../../src/compute/serialize.ts";
import { knownMigrations } from "../../src/store/migrate.ts";
import { createDatabase, onDatabase } from "../support/database.ts";
import { eventually } from "../support/eventually.ts";
import { runFolkscope, startServer } from "../support/processes.ts";

const FIXTURES = readdirSync("test/fixtures").filter((name) => name.startsWith("format-"));

async function serve(url, ...args) {
  const server = await startServer({ DATABASE_URL: url }, args);
  onTestFinished(() => server.stop());
  return server;
}

/** Another Node.js may round the last digits of a logarithm differently. */
const rounded = (data) =>
  JSON.parse(JSON.stringify(data), (_, value) =>
    typeof value === "number" ? Number(value.toPrecision(9)) : value,
  );

/** A later trainer may learn other numbers, so of a trained model's list only the length has to stay. */
function lasting(data) {
  const tags = data.dataset?.recommendTags;
  return tags?.[0]?.trainedOnVersion ? tags.length : rounded(data);
}

async function expectAnswers(server, url, answers) {
  for (const { query, data } of answers)
    expect(lasting(await server.query(query)), query).toEqual(lasting(data));
  // Another build's models are never read, since their layout may differ. They are trained anew.
  const releases = await onDatabase(url, "SELECT DISTINCT release FROM trained_models");
  expect(releases).toEqual([{ release: RELEASE }]);
  const save = `mutation { savePost(dataset: "notes", post: { user: "new", resource: "new", tags: ["new"] }) { tags { postCount } } }`;
  expect(await server.query(save)).toEqual({ savePost: { tags: [{ postCount: 1 }] } });
}

describe.each(FIXTURES)("what %s stored", (name) => {
  const read = (file) => readFileSync(`test/fixtures/${name}/${file}`, "utf8");
  const { ofDatasets, ofJobs, downloads } = JSON.parse(read("answers.json"));

  async function loadDatabase() {
    const url = await createDatabase();
    await onDatabase(url, read("database.sql"));
    await runMigrations({ connectionString: url, logger: new Logger(() => () => {}) });
    await onDatabase(url, read("queue.sql"));
    return url;
  }

  test("in a database is migrated, and gives the answers that it gave then", async () => {
    const url = await loadDatabase();
    const server = await serve(url, "--no-jobs");
    const applied = await onDatabase(url, "SELECT FROM _prisma_migrations");
    expect(applied).toHaveLength(knownMigrations().length);
    for (const [path, content] of Object.entries(downloads))
      expect(await (await fetch(server.origin + path)).text()).toBe(content);
    await expectAnswers(server, url, [...ofDatasets, ofJobs]);
  });

  test("in the queue is run", async () => {
    const server = await serve(await loadDatabase());
    const { id } = ofJobs.data.jobs.find(({ status }) => status === "QUEUED");
    await eventually(() => server.query(`{ job(id: "${id}") { response } }`)).toEqual({
      job: { response: { data: { dataset: { name: "core" } } } },
    });
  });

  test("in a backup is restored, and gives the answers that it gave then", async () => {
    const url = await createDatabase();
    const restore = ["restore", `test/fixtures/${name}/backup.folkscope`];
    expect(await runFolkscope(restore, { DATABASE_URL: url })).toMatchObject({ status: 0 });
    await expectAnswers(await serve(url, "--no-jobs"), url, ofDatasets);
  });

  test("came from migrations that have not been edited since", async () => {
    const [old, fresh] = [await loadDatabase(), await createDatabase()];
    await runFolkscope(["query", "{ datasets { name } }"], { DATABASE_URL: fresh });
    const history = "SELECT migration_name, checksum FROM _prisma_migrations";
    expect(await onDatabase(fresh, history)).toEqual(
      expect.arrayContaining(await onDatabase(old, history)),
    );
  });
});
