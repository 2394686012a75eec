import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { EmbeddedServer } from "../../src/store/embedded/embedded-server.ts";

/** Runs one PostgreSQL in a temporary folder for all tests, whatever the environment names. */
export default async function setup(project) {
  const home = mkdtempSync(join(tmpdir(), "folkscope-test-"));
  const server = await EmbeddedServer.join(home, console.log);
  const client = new pg.Client(server.connection);
  await client.connect();
  await client.query("ALTER SYSTEM SET fsync = off");
  await client.query("SELECT pg_reload_conf()");
  await client.end();
  project.provide("postgres", server.connection);
  return async () => {
    await server.leave();
    rmSync(home, { recursive: true });
  };
}
