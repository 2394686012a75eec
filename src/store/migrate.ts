import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type pg from "pg";
import { FolkscopeError } from "../basics/errors.ts";
import { dropDeletedPartitions } from "./partitions/drop-partitions.ts";
import { moveUnpartitionedRows } from "./partitions/move-unpartitioned-rows.ts";
import { transaction } from "./transaction.ts";

const MIGRATIONS = new URL("../../prisma/migrations/", import.meta.url);

/** The lock and the table are those of `prisma migrate`, which accepts what is applied here. */
const PRISMA_LOCK = 72_707_369;
const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;

const OWN_DATABASE = "Give Folkscope a database of its own: `createdb --owner=USER NAME`.";

/** By SQLSTATE: no privilege, no schema, a table that is another program's, and a standby. */
const REMEDIES: Readonly<Record<string, string>> = {
  "42501": OWN_DATABASE,
  "3F000": OWN_DATABASE,
  "42P07": OWN_DATABASE,
  "25006": "Point DATABASE_URL at a server that takes writes.",
};

/** Applies the committed migrations that the database lacks, each in a transaction of its own. */
export async function migrate(pool: pg.Pool): Promise<void> {
  for (const name of await pendingMigrations(pool)) {
    // A migration must find all rows in the tables that it changes.
    await moveUnpartitionedRows(pool);
    const script = migrationScript(name);
    await transaction(pool, async (client) => {
      await client.query(`SELECT pg_advisory_xact_lock(${PRISMA_LOCK})`);
      await client.query(CREATE_HISTORY);
      // Another process may have applied it while this one waited for the lock.
      if (!(await pendingMigrations(client)).includes(name)) return;
      await client.query(script);
      await client.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), createHash("sha256").update(script).digest("hex"), name],
      );
    }).catch((error: NodeJS.ErrnoException) => {
      const remedy = REMEDIES[error.code ?? ""];
      if (!remedy) throw error;
      const message = `Could not set up the database: ${error.message}. ${remedy}`;
      throw new FolkscopeError("UNAVAILABLE", message, { cause: error });
    });
  }
  await moveUnpartitionedRows(pool);
  await dropDeletedPartitions(pool);
}

export function knownMigrations(): string[] {
  return readdirSync(MIGRATIONS)
    .filter((name) => /^\d/.test(name))
    .sort();
}

export function migrationScript(name: string): string {
  return readFileSync(new URL(`${name}/migration.sql`, MIGRATIONS), "utf8");
}

async function pendingMigrations(client: pg.Pool | pg.PoolClient): Promise<string[]> {
  const known = knownMigrations();
  const applied = await appliedMigrations(client);
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new FolkscopeError(
      "UNAVAILABLE",
      `This database has the migration ${unknown}, so it belongs to a newer Folkscope or to ` +
        "another program. It was left untouched. Upgrade Folkscope, or use another database.",
    );
  }
  return known.filter((name) => !applied.includes(name));
}

async function appliedMigrations(client: pg.Pool | pg.PoolClient): Promise<string[]> {
  const history = await client.query("SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL");
  if (history.rowCount === 0) return [];
  const { rows } = await client.query<{ name: string }>(
    "SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL",
  );
  return rows.map(({ name }) => name);
}
