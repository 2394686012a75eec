import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { eventually } from "../support/eventually.ts";
import { runFolkscope, startServer } from "../support/processes.ts";

// Only its owner can enter this folder, and the home's path is too long for a socket.
const parent = mkdtempSync(join(tmpdir(), "folkscope-home-"));
const env = { FOLKSCOPE_HOME: join(parent, "a home with a long name ".repeat(4).trim()) };
const data = join(env.FOLKSCOPE_HOME, "cluster", "data");
const pidFile = join(data, "postmaster.pid");
afterAll(() => rmSync(parent, { recursive: true }));

const create = (name) =>
  runFolkscope(["query", `mutation { createDataset(name: "${name}") { name } }`], env);
const names = async (server) =>
  (await server.query("{ datasets { name } }")).datasets.map(({ name }) => name);

test("two first starts at once share one private cluster, and leave no server running", async () => {
  const results = await Promise.all([create("a"), create("b")]);
  expect(results.map(({ status, stderr }) => [status, stderr])).toEqual([
    [0, ""],
    [0, ""],
  ]);
  expect(existsSync(pidFile)).toBe(false);
  expect(statSync(data).mode & 0o777).toBe(0o700);
});

test("a command attaches to a running server, which the last process to leave stops", async () => {
  const server = await startServer(env);
  expect((await create("c")).status).toBe(0);
  expect(await names(server)).toEqual(["a", "b", "c"]);
  expect(await server.stop()).toBe(0);
  expect(existsSync(pidFile)).toBe(false);
});

test("a PostgreSQL that outlives a killed process is stopped by the next command", async () => {
  await (await startServer(env)).stop("SIGKILL");
  expect(existsSync(pidFile)).toBe(true);
  expect((await create("d")).status).toBe(0);
  expect(existsSync(pidFile)).toBe(false);
});

test("a server starts PostgreSQL again when it is killed, and nothing acknowledged is lost", async () => {
  const server = await startServer(env);
  await server.query(`mutation { createDataset(name: "e") { name } }`);
  const postmaster = () => Number.parseInt(readFileSync(pidFile, "utf8"));
  const killed = postmaster();
  process.kill(killed, "SIGKILL");
  await eventually(postmaster).not.toBe(killed);
  await eventually(() => names(server)).toEqual(["a", "b", "c", "d", "e"]);
  expect(await server.stop()).toBe(0);
  expect(existsSync(pidFile)).toBe(false);
});

test("a cluster whose PostgreSQL version is gone is left as it is, with a message", async () => {
  writeFileSync(join(data, "PG_VERSION"), "9\n");
  const { status, stderr } = await runFolkscope(["query", "{ datasets { name } }"], {
    ...env,
    PATH: "/usr/bin:/bin",
    FOLKSCOPE_POSTGRES_BIN: parent,
  });
  expect(status).toBe(1);
  expect(stderr).toMatch(/needs PostgreSQL 9 .*how to move it/);
  expect(readFileSync(join(data, "PG_VERSION"), "utf8")).toBe("9\n");
});
