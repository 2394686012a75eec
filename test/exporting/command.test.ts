import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { eventually } from "../support/eventually.ts";
import { useFolkscope } from "../support/folkscope.ts";
import { spawnFolkscope } from "../support/processes.ts";
import { textOf, useFolder } from "./download.ts";

const folkscope = useFolkscope();
const folder = useFolder();
const KEY = "sixteen letters!";
const [ANN, WEB] = [
  { type: "USER", user: "ann" },
  { type: "TAG", tag: "web" },
];
const run = (line, cwd = folder) => folkscope.run(["export", ...line.split(" ")], { cwd });

beforeAll(async () => {
  await folkscope.write("site", [
    { user: "ann", resource: "r1", tags: ["web", "a,b"], time: 1 },
    { user: "ann", resource: "r2", tags: ["web"], time: 2 },
    { user: "bob", resource: "r1", tags: ["web"], time: 3 },
    { kind: "request", user: "ann", time: 5, referer: ANN, target: WEB },
  ]);
  writeFileSync(join(folder, "key"), `${KEY}\n`);
  writeFileSync(join(folder, "filter.json"), '{"user": {"names": ["bob"]}}');
});

test.each([
  [
    "posts site --filter @filter.json --format tagrec",
    'posts(filter: { user: { names: "bob" } })',
    "format: TAGREC",
  ],
  ["requests site --pseudonym-key-file key", "requests", `pseudonymKey: "${KEY}"`],
  ["transition-counts site --subset outside", "transitionCounts(subset: OUTSIDE)", undefined],
  ["tag-clouds site --type user", "tagClouds(types: USER)", undefined],
  [
    "similarities site --neighbours 1 --page /tag/web",
    'similarities(neighbours: 1, paths: "/tag/web")',
    undefined,
  ],
  [
    "training site --by-tag --cut-at 1970-01-01T00:00:02",
    'split(side: TRAINING, byTag: true, protocol: { cutAt: "1970-01-01T00:00:02" })',
    undefined,
  ],
])("folkscope export %s prints what the API gives", async (line, field, options) => {
  expect(await run(line)).toEqual({
    status: 0,
    stderr: "",
    stdout: await textOf(folkscope, "site", field, options),
  });
});

test("a file's name sets its format, and nothing stays in the database", async () => {
  const stored = async () =>
    (
      await folkscope.store.database.pool.query(
        "SELECT FROM stored_files UNION ALL SELECT FROM downloads",
      )
    ).rowCount;
  const before = await stored();
  expect((await run("results site lists.jsonl.gz --recommender MP --by-post -k 1")).status).toBe(0);
  const row = JSON.parse(gunzipSync(readFileSync(join(folder, "lists.jsonl.gz"))).toString());
  expect(row).toMatchObject({ recommender: "MP", user: "ann", recommended: ["web"], precision: 1 });
  expect(await stored()).toBe(before);
  expect((await run("posts site posts.xlsx")).stderr).toContain(
    "ends in none of .csv, .jsonl, .parquet, .txt",
  );
});

test("an export that fails leaves no file, and none replaces a file", async () => {
  const cwd = mkdtempSync(join(folder, "failing-"));
  expect(await run("posts site posts.txt", cwd)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("has a comma"),
  });
  writeFileSync(join(cwd, "posts.csv"), "earlier");
  expect((await run("posts site posts.csv", cwd)).stderr).toContain("exists already");
  expect([readdirSync(cwd), readFileSync(join(cwd, "posts.csv"), "utf8")]).toEqual([
    ["posts.csv"],
    "earlier",
  ]);
});

test.each([
  ["SIGINT", []],
  ["SIGKILL", [expect.stringMatching(/\.partial$/)]],
] as const)("an export that %s interrupts leaves no file of the name", async (signal, left) => {
  const cwd = mkdtempSync(join(folder, "interrupted-"));
  const blocker = await folkscope.store.database.pool.connect();
  await blocker.query("BEGIN; LOCK assignments");
  const child = spawnFolkscope(["export", "assignments", "site", "all.csv"], folkscope.env(), {
    cwd,
  });
  const waiting =
    "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
  await eventually(
    async () => (await folkscope.store.database.pool.query(waiting)).rowCount,
  ).toBeGreaterThan(0);
  expect(readdirSync(cwd)).toHaveLength(1);
  child.kill(signal);
  const [status] = await once(child, "close");
  await blocker.query("ROLLBACK");
  blocker.release();
  expect(status).not.toBe(0);
  expect(readdirSync(cwd)).toEqual(left);
});
