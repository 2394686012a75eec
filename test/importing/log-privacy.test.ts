import fc from "fast-check";
import { expect, test } from "vitest";
import { FolkscopeError } from "../../src/basics/errors.ts";
import { ignoreProgress } from "../../src/basics/progress.ts";
import { importFiles } from "../../src/importing/import-files.ts";
import { LOG_LAYOUTS, logOf } from "../formats/log-layouts.ts";
import { useDatabase } from "../support/database.ts";
import { fileOf } from "../support/files.ts";
import { readRecords } from "../support/read-records.ts";

const store = useDatabase();

/** Every address, agent and query string below has one of these in it. */
const PRIVATE = /203\.0\.113|2001:db8|secret/i;
const PRIVATE_AS_BYTES = /3230332e302e313133|323030313a646238|736563726574/;

const anyPath = fc
  .tuple(
    fc.constantFrom("/tag/web", "/user/bo", "/docs/a", "/a.css", "/"),
    fc.constantFrom("", "?token=secret", "?secret", "?q=a&next=/tag/secret"),
  )
  .map((parts) => parts.join(""));
const anyAddress = fc.constantFrom("203.0.113.7", "2001:db8::7", "::ffff:203.0.113.8");
const anyRequest = fc.record({
  address: anyAddress,
  user: fc.oneof(fc.constantFrom("", "ann", "bo"), anyAddress),
  target: anyPath,
  referer: fc
    .tuple(fc.constantFrom("https://site.example", "https://secret.example"), anyPath)
    .map((parts) => parts.join("")),
  agent: fc.constantFrom("Secret/1.0 (X11; Linux)", "secret-bot", "secret, v2"),
});
/** Some lines break off, as when a disk is full. */
const anyCuts = fc.array(fc.option(fc.nat(200), { freq: 2 }));

async function wholeDatabase() {
  const { pool } = store.database;
  const tables = await pool.query(
    "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()",
  );
  const rows = tables.rows.map(({ tablename }) => `SELECT t::text FROM "${tablename}" t`);
  return JSON.stringify((await pool.query(rows.join(" UNION ALL "))).rows);
}

test("no address, agent or query string of a log reaches the database or a report", async () => {
  const options = { site: "site.example", routes: ["/tag/:tag", "/user/:user", "/*"] };
  const readable = [];
  for (const layout of Object.keys(LOG_LAYOUTS)) {
    const anyLog = fc.tuple(fc.array(anyRequest, { minLength: 1, maxLength: 20 }), anyCuts);
    await fc.assert(
      fc.asyncProperty(anyLog, async ([requests, cuts]) => {
        const lines = logOf(layout, requests).split("\n");
        const file = fileOf(
          lines.map((line, at) => line.slice(0, cuts[at] ?? undefined)).join("\n"),
        );
        const { report, message } = await readRecords(file, options).catch((error) => {
          if (error instanceof FolkscopeError) return { message: error.message };
          throw error;
        });
        if (report) readable.push(file);
        expect(JSON.stringify(report ?? message)).not.toMatch(PRIVATE);
      }),
      { numRuns: 8 },
    );
  }
  const caller = { progress: ignoreProgress };
  const report = await importFiles(store.database, "log", readable, options, caller);
  expect(JSON.stringify(report)).not.toMatch(PRIVATE);
  const database = await wholeDatabase();
  expect(report.stored.requests).toBeGreaterThan(100);
  expect(database).toContain("/docs/a");
  expect(database).not.toMatch(PRIVATE);
  expect(database).not.toMatch(PRIVATE_AS_BYTES);
});
