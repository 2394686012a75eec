import { randomUUID } from "node:crypto";
import pg from "pg";
import { afterAll, beforeAll, inject } from "vitest";
import { Database } from "../../src/store/database.ts";

/** The URL of a new, empty database on the tests' own PostgreSQL. */
export async function createDatabase() {
  const connection = inject("postgres");
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  const client = new pg.Client(connection);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`);
  await client.end();
  const { user, host, port } = connection;
  return `postgresql://${user}@/${name}?host=${encodeURIComponent(host)}&port=${port}`;
}

/** A migrated database for this file's tests: `store.database`, and its `store.url`. */
export function useDatabase() {
  const store = { url: "", database: undefined };
  beforeAll(async () => {
    store.url = await createDatabase();
    store.database = await Database.open({ url: store.url });
  });
  afterAll(() => store.database?.close());
  return store;
}
