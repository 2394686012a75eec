import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import http from "node:http";
import { beforeAll, expect, test } from "vitest";
import { eventually } from "../support/eventually.ts";
import { useFolkscope } from "../support/folkscope.ts";
import { bytesAt, linkTo } from "./download.ts";

// A download holds 4 MB of rows or more, so 21 that were never let go would fill this heap.
const folkscope = useFolkscope({ NODE_OPTIONS: "--max-old-space-size=100" });

const exportSessions = async () =>
  (
    await folkscope.store.database.pool.query(
      `SELECT FROM pg_stat_activity WHERE datname = current_database() AND query = 'FETCH batches'`,
    )
  ).rowCount;

/** Only Linux lists a process's threads. */
function threads() {
  const tasks = `/proc/${folkscope.server.child.pid}/task`;
  return existsSync(tasks) ? readdirSync(tasks).length : 0;
}

beforeAll(async () => {
  // More than any buffer on the way holds, however a format packs it.
  const records = Array.from({ length: 12_000 }, (_, n) => [
    { user: "ann", resource: `r${n}`, tags: ["a"] },
    { kind: "resource", key: `r${n}`, description: randomBytes(3000).toString("base64") },
  ]);
  await folkscope.write("large", records.flat());
});

test.each([
  ["format: CSV", 10],
  ["format: JSON_LINES, gzip: true", 10],
  ["format: PARQUET", 1],
])("clients that leave during a download (%s) leave nothing behind", async (options, clients) => {
  const link = await linkTo(folkscope, "large", "assignments", options);
  const threadsBefore = threads();
  for (let client = 0; client < clients; client++) {
    const request = http.get(folkscope.server.origin + link.url, { agent: false });
    const [response] = await once(request, "response");
    await eventually(() => response.readableLength).toBeGreaterThan(1000);
    expect(await exportSessions()).toBe(1);
    response.on("error", () => {}).destroy();
    await eventually(exportSessions).toBe(0);
  }
  await eventually(threads).toBeLessThanOrEqual(threadsBefore);

  const users = await bytesAt(folkscope, await linkTo(folkscope, "large", "users"));
  expect(users.toString()).toBe("user,spammer\nann,false\n");
  expect(folkscope.server.output.stderr).not.toMatch(/"level":[56]0/);
});
