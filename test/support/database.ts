import { randomUUID } from "node:crypto";
import pg from "pg";
import { afterAll, beforeAll, inject } from "vitest";
import { Database } from "../../src/store/database.ts";

/** Runs SQL on a connection of its own, without migrating the database, and gives the rows. */
export async function onDatabase(connection, sql) {
  const client = new pg.Client(connection).on("error", () => {});
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}

/** The URL of a new, empty database on the tests' own PostgreSQL. */
export async function createDatabase() {
  const connection = inject("postgres");
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await onDatabase(connection, `CREATE DATABASE ${name}`);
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
