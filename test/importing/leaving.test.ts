import { readdirSync } from "node:fs";
import http from "node:http";
import { expect, test } from "vitest";
import { eventually } from "../support/eventually.ts";
import { folderOf } from "../support/files.ts";
import { useFolkscope } from "../support/folkscope.ts";
import { AS_OWNER } from "../support/processes.ts";

const temporary = folderOf({});
const folkscope = useFolkscope({ TMPDIR: temporary });

const HEAD = '--b\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n';
const ROWS = `user,item,tag\n${"u,r,t\n".repeat(50_000)}`;
const FOOT = "\r\n--b--\r\n";

const scratchFiles = () => readdirSync(temporary, { recursive: true }).length;
const sql = (text) => folkscope.store.database.pool.query(text);
const sessions = async (condition) =>
  (await sql(`SELECT FROM pg_stat_activity WHERE datname = current_database() AND ${condition}`))
    .rowCount;

function startUpload(headers = {}) {
  const request = http.request(`${folkscope.server.origin}/import/left`, {
    method: "POST",
    agent: false,
    headers: { "content-type": "multipart/form-data; boundary=b", ...AS_OWNER, ...headers },
  });
  request.on("error", () => {}).write(HEAD + ROWS);
  return request;
}

async function expectNothingLeft() {
  await eventually(scratchFiles).toBe(0);
  await eventually(() => sessions("state LIKE 'idle in transaction%'")).toBe(0);
  expect((await folkscope.query('{ dataset(name: "left") { name } }')).dataset).toBeNull();
  expect((await sql("SELECT FROM posts UNION ALL SELECT FROM jobs")).rowCount).toBe(0);
  expect(folkscope.server.output.stderr).not.toMatch(/"level":[56]0/);
}

test.each([
  ["in a file", {}, ""],
  ["in a file that was to be a job", { prefer: "respond-async" }, ""],
  ["between two files", {}, "\r\n--b\r\nContent-Disp"],
])("a client that leaves %s stores nothing and leaves no files", async (_, headers, more) => {
  const request = startUpload(headers);
  request.write(more);
  await eventually(scratchFiles).toBe(2);
  request.destroy();
  await expectNothingLeft();
});

test("a client that leaves while its rows are written stores nothing and leaves no files", async () => {
  // Names are written last, so the import waits here with its posts written.
  const holder = await folkscope.store.database.pool.connect();
  await holder.query("BEGIN; LOCK users IN SHARE MODE");
  const request = startUpload().end(FOOT);
  await eventually(() => sessions("wait_event_type = 'Lock'")).toBe(1);
  request.destroy();
  await eventually(scratchFiles).toBe(0);
  await holder.query("COMMIT").finally(() => holder.release());
  await eventually(() => sessions("backend_xid IS NOT NULL")).toBe(0);
  await expectNothingLeft();
});

test("an upload that a killed server left is removed by the next start, and a live one is not", async () => {
  startUpload();
  await eventually(() => readdirSync(temporary)).toHaveLength(1);
  await folkscope.run(["query", "{ datasets { name } }"]);
  expect(readdirSync(temporary)).toHaveLength(1);
  await folkscope.server.stop("SIGKILL");
  expect(readdirSync(temporary)).toHaveLength(1);
  await folkscope.restart();
  expect(readdirSync(temporary)).toEqual([]);
});
