import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { expect, inject, test } from "vitest";
import { Database } from "../../src/store/database.ts";
import { onOwnConnection } from "../../src/store/streaming/own-connection.ts";
import { createDatabase, onDatabase } from "../support/database.ts";
import { digestsOf } from "../support/interrupt.ts";
import { runFolkscope } from "../support/processes.ts";

const BACKUP = "test/fixtures/format-1/backup.folkscope";
const run = (url, ...args) => runFolkscope(args, { DATABASE_URL: url });

/** A new database, after `sql` has run in it, and its URL for a user who is no superuser. */
async function asOrdinaryUser(sql = "") {
  const [url, user] = [await createDatabase(), `user_${randomUUID().slice(0, 8)}`];
  const [{ name }] = await onDatabase(url, "SELECT current_database() AS name");
  await onDatabase(
    url,
    `CREATE USER ${user}; ${sql.replaceAll("$user", user).replaceAll("$database", name)}`,
  );
  return url.replace(`//${inject("postgres").user}@`, `//${user}@`);
}

const OWNER = "ALTER DATABASE $database OWNER TO $user";

test("an ordinary user with a schema of their own can restore, read and queue", async () => {
  const url = await asOrdinaryUser(
    "GRANT CREATE ON DATABASE $database TO $user; CREATE SCHEMA AUTHORIZATION $user",
  );
  expect(await run(url, "restore", BACKUP)).toMatchObject({ status: 0 });
  const { stdout } = await run(url, "query", "{ datasets { name runs { id } } }");
  expect(JSON.parse(stdout).data.datasets).toEqual([
    { name: "core", runs: [] },
    { name: "notes", runs: [{ id: 1 }] },
  ]);
  const queue = 'mutation { startJob(query: "{ __typename }") { status } }';
  expect((await run(url, "query", queue)).stdout).toContain("QUEUED");
});

test("a server's own defaults for dates, numbers and isolation change no answer and no backup", async ({
  onTestFinished,
}) => {
  const defaults = [
    "DateStyle = 'SQL, DMY'",
    "TimeZone = 'Asia/Kolkata'",
    "extra_float_digits = -14",
    "default_transaction_isolation = 'serializable'",
  ].map((setting) => `ALTER USER $user SET ${setting}`);
  const [odd, usual, copy] = [
    await asOrdinaryUser([OWNER, ...defaults].join(";")),
    await createDatabase(),
    await createDatabase(),
  ];
  // Three at once, so that two wait for the other's migration.
  const starts = await Promise.all([1, 2, 3].map(() => run(odd, "query", "{ __typename }")));
  expect(starts.map(({ stderr }) => stderr)).toEqual(["", "", ""]);
  for (const url of [odd, usual]) await run(url, "restore", BACKUP);

  const question =
    '{ dataset(name: "notes") { createdAt posts(first: 1) { nodes { postedAt } } } }';
  const answer = await run(usual, "query", question);
  expect(answer.status).toBe(0);
  expect(await run(odd, "query", question)).toEqual(answer);

  const backup = join(tmpdir(), `folkscope-${randomUUID()}`);
  onTestFinished(() => rmSync(backup));
  await run(odd, "backup", backup);
  await run(copy, "restore", backup);
  expect(await digestsOf(copy)).toEqual(await digestsOf(usual));
});

test.each([
  ["may not create tables", "", /permission denied.*createdb --owner/],
  [
    "has another program's tables",
    `${OWNER}; CREATE TABLE users ()`,
    /"users" already exists.*of its own/,
  ],
  [
    "may only read",
    `${OWNER}; ALTER USER $user SET default_transaction_read_only = on`,
    /takes writes/,
  ],
])("doctor tells a user who %s what to do", async (_, sql, remedy) => {
  expect(await run(await asOrdinaryUser(sql), "doctor")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(remedy),
  });
});

test("a role's statement_timeout is named, and DATABASE_URL can lift it", async () => {
  const url = await asOrdinaryUser(OWNER);
  await run(url, "query", "{ __typename }");
  await onDatabase(url, "ALTER USER CURRENT_USER SET statement_timeout = '500ms'");
  const blocker = new pg.Client(`${url}&options=-c%20statement_timeout=0`);
  await blocker.connect();
  await blocker.query("BEGIN; LOCK datasets IN SHARE MODE");
  const create = 'mutation { createDataset(name: "d") { name } }';
  const [restored, created] = [await run(url, "restore", BACKUP), await run(url, "query", create)];
  expect((await blocker.query("SHOW statement_timeout")).rows).toEqual([
    { statement_timeout: "0" },
  ]);
  await blocker.end();
  expect(restored.stderr).toMatch(
    /^PostgreSQL stopped the work, as its statement_timeout does.*\n$/m,
  );
  expect(created.stdout + created.stderr).toContain("options=-c%20statement_timeout=0");
  expect(restored.stderr + created.stderr).not.toMatch(/^\s+at /m);
});

test("an export that waits for its reader outlasts idle_in_transaction_session_timeout", async () => {
  const url = await asOrdinaryUser(
    `${OWNER}; ALTER USER $user SET idle_in_transaction_session_timeout = '50ms'`,
  );
  const database = await Database.open({ url });
  const rows = onOwnConnection(database, new AbortController().signal, async function* (client) {
    await sleep(200);
    yield (await client.query("SELECT 1 AS one")).rows;
  });
  expect((await rows.next()).value).toEqual([{ one: 1 }]);
  await rows.return(undefined);
  await database.close();
});

test("sslrootcert=system asks for TLS, and for no file", async () => {
  const { stderr } = await run(
    `${await createDatabase()}&sslrootcert=system`,
    "query",
    "{ __typename }",
  );
  expect(stderr).toContain("The server does not support SSL connections");
});

test("a DATABASE_URL that is no URL is refused, and not repeated", async () => {
  const { status, stderr } = await run("host=db password=secret", "query", "{ __typename }");
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^DATABASE_URL must look like/)]);
  expect(stderr).not.toContain("secret");
});
