// Writes test/fixtures/format-N with the built Folkscope: a simulated database with a row in every
// table, its backup, and what the API answers on it.   npx tsx scripts/write-format-fixture.ts N
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Database } from "../src/store/database.ts";
import { fillDatabase, JOBS_QUESTION, QUESTIONS } from "../test/store/format-fixture.ts";
import { runFolkscope, startServer } from "../test/support/processes.ts";

const [version] = process.argv.slice(2);
if (!/^\d+$/.test(version)) throw new Error("Give the number of the new format version.");
const fixture = `test/fixtures/format-${version}`;
// This fails on a fixture that exists, since a released one is never written again.
mkdirSync(fixture);

const home = mkdtempSync(join(tmpdir(), "folkscope-fixture-"));
const env = { FOLKSCOPE_HOME: home };
const database = await Database.open({ home });
try {
  await fillDatabase(env, join(home, "files"));
  await database.pool.query("UPDATE downloads SET expires_at = '9999-01-01'");
  await requireRowsEverywhere();
  writeFileSync(join(fixture, "answers.json"), `${JSON.stringify(await answers(), null, 1)}\n`);
  writeFileSync(join(fixture, "database.sql"), dump());
  writeFileSync(join(fixture, "queue.sql"), await queue());
  const { status, stderr } = await runFolkscope(["backup", join(fixture, "backup.folkscope")], env);
  if (status !== 0) throw new Error(stderr);
} catch (error) {
  rmSync(fixture, { recursive: true });
  throw error;
} finally {
  await database.close();
  rmSync(home, { recursive: true });
}

async function requireRowsEverywhere() {
  const tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'";
  for (const { tablename } of (await database.pool.query(tables)).rows) {
    const { rowCount } = await database.pool.query(`SELECT FROM ${tablename} LIMIT 1`);
    if (!rowCount) throw new Error(`Have test/store/format-fixture.ts fill ${tablename}.`);
  }
}

async function answers() {
  const server = await startServer(env, ["--no-jobs"]);
  const ask = async (query) => ({ query, data: await server.query(query) });
  try {
    const downloads = {};
    for (const { token } of (await database.pool.query("SELECT token FROM downloads")).rows) {
      const path = `/downloads/${token}`;
      const response = await fetch(server.origin + path);
      if (!response.ok) throw new Error(await response.text());
      downloads[path] = await response.text();
    }
    const ofDatasets = await Promise.all(QUESTIONS.map(ask));
    return { ofDatasets, ofJobs: await ask(JOBS_QUESTION), downloads };
  } finally {
    await server.stop();
  }
}

/** Plain statements, without psql's commands, so that any client can load it. */
function dump() {
  const { host, user, database: name } = database.pool.options;
  const options = [
    "--rows-per-insert=1000",
    "--no-owner",
    "--no-privileges",
    "--exclude-schema=graphile_worker",
  ];
  return execFileSync("pg_dump", ["-h", host, "-U", user, ...options, name], {
    encoding: "utf8",
    env: { PATH: process.env.PATH, PGTZ: "UTC" },
    maxBuffer: Infinity,
  }).replaceAll(/^(--.*|\\(un)?restrict .*|SET transaction_timeout.*)?\n/gm, "");
}

/** The queue's tables are graphile-worker's own to migrate, so only what waits in them is kept. */
async function queue() {
  const { rows } = await database.pool.query(
    `SELECT format(E'SELECT graphile_worker.add_job(%L, %L);\\n', task_identifier, payload) AS line
     FROM graphile_worker.jobs JOIN graphile_worker._private_jobs USING (id)`,
  );
  return rows.map(({ line }) => line).join("");
}
