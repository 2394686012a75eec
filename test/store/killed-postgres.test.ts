import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { PORT, SUPERUSER } from "../../src/store/embedded/postmaster.ts";
import { onDatabase } from "../support/database.ts";
import { eventually } from "../support/eventually.ts";
import {
  atMigrationOf,
  atTable,
  digestsOf,
  interrupt,
  saveUntilStruck,
  wholePostsOf,
} from "../support/interrupt.ts";
import { runFolkscope, startServer } from "../support/processes.ts";

// A cluster of this file's own, with the settings that users get. The server starts it again.
const home = mkdtempSync(join(tmpdir(), "folkscope-killed-"));
const [env, files, data] = [
  { FOLKSCOPE_HOME: home },
  join(home, "files"),
  join(home, "cluster/data"),
];
const urlOf = (name) => `postgresql://${SUPERUSER}@/${name}?host=${data}&port=${PORT}`;
const url = urlOf("postgres");
const LOST = {
  status: 1,
  stderr: expect.stringMatching(/^The connection to PostgreSQL was lost/m),
};

let server;
beforeAll(async () => {
  await runFolkscope(["simulate", files, "--scale", "0.2", "--transitions", "300"], env);
  server = await startServer(env);
});
afterAll(async () => {
  await server.stop();
  rmSync(home, { recursive: true });
});

/** A function that kills every process of the cluster at once, so that none can finish anything. */
async function killer() {
  const postmaster = Number.parseInt(readFileSync(join(data, "postmaster.pid"), "utf8"));
  const others = await onDatabase(
    url,
    "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()",
  );
  return () => {
    for (const pid of [postmaster, ...others.map((row) => row.pid)]) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {
        // It has ended by itself.
      }
    }
  };
}
const killPostgres = async () => (await killer())();
const answersAgain = () => eventually(() => server.query("{ datasets { name } }")).toBeDefined();

test.each([
  ["an import", "assignments", ["import", "first", files]],
  ["an import", "requests", ["import", "second", files]],
  ["a restore", "users", ["restore", "test/fixtures/format-1/backup.folkscope"]],
])("PostgreSQL killed when %s has come to the %s keeps none of it", async (_, table, args) => {
  const before = await digestsOf(url);
  const start = () => runFolkscope(args, env);
  expect(await interrupt(url, atTable(table), start, killPostgres)).toMatchObject(LOST);
  await answersAgain();
  expect(await digestsOf(url)).toEqual(before);
  expect(await start()).toMatchObject({ status: 0 });
});

test("PostgreSQL killed right after an import keeps all of it", async () => {
  expect(await runFolkscope(["import", "third", files], env)).toMatchObject({ status: 0 });
  const imported = await digestsOf(url);
  await killPostgres();
  await answersAgain();
  expect(await digestsOf(url)).toEqual(imported);
});

test("PostgreSQL killed during a migration leaves it to the next command", async () => {
  await onDatabase(url, "CREATE DATABASE unmigrated");
  const start = () =>
    runFolkscope(["query", "{ jobs { id } }"], { DATABASE_URL: urlOf("unmigrated") });
  const obstacle = atMigrationOf("stored_files");
  expect(await interrupt(urlOf("unmigrated"), obstacle, start, killPostgres)).toMatchObject(LOST);
  await answersAgain();
  expect(await start()).toMatchObject({ status: 0 });
});

test.each([1, 30])(
  "PostgreSQL killed at the answer to write %i loses none that was acknowledged",
  async (nth) => {
    const name = `struck ${nth}`;
    const { acknowledged, failures } = await saveUntilStruck(server, name, nth, await killer());
    await answersAgain();
    expect(acknowledged.length).toBeGreaterThanOrEqual(nth);
    expect(await wholePostsOf(server, name)).toEqual(expect.arrayContaining(acknowledged));
    expect(failures.filter(({ code }) => code !== "UNAVAILABLE")).toEqual([]);
  },
);

test("the server's queue works on after all that", async () => {
  const { startJob } = await server.query('mutation { startJob(query: "{ __typename }") { id } }');
  await eventually(() => server.query(`{ job(id: "${startJob.id}") { status } }`)).toEqual({
    job: { status: "SUCCEEDED" },
  });
});
