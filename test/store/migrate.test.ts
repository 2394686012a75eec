import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { Database } from "../../src/store/database.ts";
import { createDatabase } from "../support/database.ts";

test("processes that open a new database at once apply each migration once", async () => {
  const url = await createDatabase();
  const opened = await Promise.all([1, 2, 3].map(() => Database.open({ url })));
  const { rows } = await opened[0].pool.query(
    "SELECT migration_name FROM _prisma_migrations ORDER BY 1",
  );
  const committed = readdirSync("prisma/migrations").filter(
    (name) => name !== "migration_lock.toml",
  );
  expect(rows.map((row) => row.migration_name)).toEqual(committed);
  await Promise.all(opened.map((database) => database.close()));
});

test("a database from a newer Folkscope is refused untouched", async () => {
  const url = await createDatabase();
  const database = await Database.open({ url });
  const history = async () =>
    (await database.pool.query("SELECT * FROM _prisma_migrations ORDER BY id")).rows;
  await database.pool.query(
    "UPDATE _prisma_migrations SET migration_name = '9999_future' WHERE migration_name LIKE '%jobs'",
  );
  const before = await history();
  await expect(Database.open({ url })).rejects.toThrow(/9999_future.*newer Folkscope/);
  expect(await history()).toEqual(before);
  await database.close();
});
