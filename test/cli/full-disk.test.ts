import { once } from "node:events";
import {
  existsSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { execFileSync } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { eventually } from "../support/eventually.ts";
import { useFolkscope } from "../support/folkscope.ts";
import { runFolkscope, spawnFolkscope, startServer } from "../support/processes.ts";
import { smallDisk } from "../support/small-disk.ts";

const folkscope = useFolkscope();
const folder = mkdtempSync(join(tmpdir(), "folkscope-full-"));
const [posts, POSTS] = [join(folder, "posts.csv"), 15_000];
beforeAll(async () => {
  await folkscope.run(["simulate", folder, "--scale", "5"]);
  await folkscope.import("notes", posts);
});
afterAll(() => rmSync(folder, { recursive: true }));

/** The message is the last thing said, and comes with no stack. */
function expectFull({ status, stderr }, place) {
  expect(stderr.trim().split("\n").at(-1)).toContain(`${place} is full. Free some space`);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).toBe(1);
}

const COUNTS = "{ datasets { name statistics { posts } } }";
const countsIn = ({ datasets }) =>
  Object.fromEntries(datasets.map(({ name, statistics }) => [name, statistics.posts]));
const SAVE = `mutation ($resource: String!) { savePost(dataset: "kept", post: { user: "ann", resource: $resource, tags: ["a"] }) { id } }`;

async function serve({ onTestFinished }, env) {
  const server = await startServer(env);
  onTestFinished(() => server.stop());
  // A job has run only once the server has made the queue's tables, and so has fully started.
  const { startJob } = await server.query('mutation { startJob(query: "{ __typename }") { id } }');
  const status = async () => (await server.query(`{ job(id: "${startJob.id}") { status } }`)).job;
  await eventually(status).toEqual({ status: "SUCCEEDED" });
  return Object.assign(server, { counts: async () => countsIn(await server.query(COUNTS)) });
}

/** A stopped embedded server with one acknowledged post. It is made once, and tests copy it. */
async function homeWithPost() {
  const home = join(folder, "with-post");
  if (existsSync(home)) return home;
  const write = `mutation { createDataset(name: "kept") { name }
    savePost(dataset: "kept", post: { user: "ann", resource: "first", tags: ["a"] }) { id } }`;
  expect(await runFolkscope(["query", write], { FOLKSCOPE_HOME: home })).toMatchObject({
    status: 0,
  });
  return home;
}

/** That server, with one part of it on a disk of its own. */
async function clusterWithSmall(context, part) {
  const disk = smallDisk(context, 120);
  const env = { FOLKSCOPE_HOME: join(folder, `with-small-${part}`) };
  execFileSync("cp", ["-a", await homeWithPost(), env.FOLKSCOPE_HOME]);
  const [inCluster, onDisk] = [
    join(env.FOLKSCOPE_HOME, "cluster/data", part),
    join(disk.path, part),
  ];
  execFileSync("mv", [inCluster, onDisk]);
  symlinkSync(onDisk, inCluster);
  return { disk, env };
}

test.for([
  { what: "tables", part: "base", name: "new", counts: { kept: 1, new: POSTS } },
  // Only rows that are added to stored tables pass through the log.
  { what: "write-ahead log", part: "pg_wal", name: "kept", counts: { kept: 1 + POSTS } },
])(
  "an import that fills the disk of the $what leaves nothing, and works once there is room",
  async ({ part, name, counts }, context) => {
    const { disk, env } = await clusterWithSmall(context, part);
    const server = await serve(context, env);
    disk.fill(1);
    expectFull(await runFolkscope(["import", name, posts], env), "PostgreSQL's disk");
    disk.makeRoom();
    await eventually(server.counts).toEqual({ kept: 1 });
    expect((await runFolkscope(["import", name, posts], env)).status).toBe(0);
    expect(await server.counts()).toEqual(counts);
  },
);

test("a full disk is named when it stops the first start, a running server or a later start", async (context) => {
  const disk = smallDisk(context, 120);
  const env = { FOLKSCOPE_HOME: disk.path };
  const cluster = join(disk.path, "cluster");
  disk.fill(20);
  expectFull(await runFolkscope(["query", COUNTS], env), cluster);
  disk.makeRoom();

  const server = await serve(context, env);
  await server.query('mutation { createDataset(name: "kept") { name } }');
  await server.query(SAVE, { resource: "first" });
  disk.fill();
  let acknowledged = 1;
  await expect(async () => {
    for (; ; acknowledged++) await server.query(SAVE, { resource: `r${acknowledged}` });
  }).rejects.toMatchObject({ code: "UNAVAILABLE", message: expect.stringContaining("is full") });

  // PostgreSQL needs room to recover from a crash.
  const pidFile = join(cluster, "data/postmaster.pid");
  const pid = Number.parseInt(readFileSync(pidFile, "utf8"));
  process.kill(pid, "SIGKILL");
  const failure = async () => (await server.request(COUNTS)).errors?.[0].message;
  await eventually(failure).toContain("PostgreSQL's disk is full");
  disk.makeRoom();
  await eventually(server.counts).toEqual({ kept: acknowledged });
  await server.query(SAVE, { resource: "last" });

  await server.stop();
  expect(existsSync(pidFile)).toBe(false);
  // A start empties the log, which would make room.
  rmSync(join(cluster, "postgres.log"));
  disk.fill();
  expectFull(await runFolkscope(["query", COUNTS], env), cluster);
  disk.makeRoom();
  const { stdout } = await runFolkscope(["query", COUNTS], env);
  expect(countsIn(JSON.parse(stdout).data)).toEqual({ kept: acknowledged + 1 });
});

test("an upload that fills the temporary folder is refused, and removed from it", async (context) => {
  const disk = smallDisk(context, 4);
  const server = await serve(context, {
    ...folkscope.env(),
    TMPDIR: disk.path,
    NODE_DISABLE_COMPILE_CACHE: "1",
  });
  const upload = () => {
    const body = new FormData();
    body.append("file", new Blob([readFileSync(posts)]), "posts.csv");
    return server.fetch("/import/uploaded", {
      method: "POST",
      body,
    });
  };
  disk.fill(0.5);
  const response = await upload();
  expect((await response.json()).errors[0].message).toContain("temporary folder (TMPDIR) is full");
  expect(response.status).toBe(503);
  expect(readdirSync(disk.path)).toEqual(["ballast"]);
  expect(await server.counts()).not.toHaveProperty("uploaded");
  disk.makeRoom();
  expect((await upload()).status).toBe(200);
  expect(await server.counts()).toHaveProperty("uploaded", POSTS);
});

test.for([
  ["backup", (file) => ["backup", file, "notes"]],
  ["export", (file) => ["export", "posts", "notes", file]],
])("a disk that fills during the %s keeps no part of it", async ([, args], context) => {
  const disk = smallDisk(context, 8);
  const file = join(disk.path, "notes.csv");
  disk.fill(0.125);
  expectFull(await folkscope.run(args(file)), file);
  expect(readdirSync(disk.path)).toEqual(["ballast"]);
  disk.makeRoom();
  expect((await folkscope.run(args(file))).status).toBe(0);
  expect(existsSync(file)).toBe(true);
});

// These two need no mount.

test.skipIf(!existsSync("/dev/full"))("an export to a full standard output fails", async () => {
  const stdio = ["ignore", openSync("/dev/full", "w"), "pipe"];
  const child = spawnFolkscope(["export", "posts", "notes"], folkscope.env(), { stdio });
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expectFull({ status, stderr }, "The disk");
});

test("a restore to which PostgreSQL reports a full disk leaves nothing", async () => {
  const backup = join(folder, "notes.folkscope");
  await folkscope.run(["backup", backup, "notes"]);
  const { pool } = folkscope.store.database;
  await pool.query(`CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
    CREATE TRIGGER refuse BEFORE UPDATE ON datasets EXECUTE FUNCTION refuse()`);
  const restore = () => folkscope.run(["restore", backup, "--as", "copy"]);
  expectFull(await restore(), "PostgreSQL's disk");
  expect(countsIn(await folkscope.query(COUNTS))).not.toHaveProperty("copy");
  await pool.query("DROP FUNCTION refuse CASCADE");
  expect((await restore()).status).toBe(0);
  expect(countsIn(await folkscope.query(COUNTS))).toHaveProperty("copy", POSTS);
});
