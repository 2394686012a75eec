import { once } from "node:events";
import { createInterface } from "node:readline";
import { pipeline, type Readable, type Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import type pg from "pg";
import copyStreams from "pg-copy-streams";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Progress } from "../../basics/progress.ts";
import { knownMigrations, migrationScript } from "../migrate.ts";
import type { BackupHeader, BackupLine } from "./backup-format.ts";

/** These migrations change no column and no row. The temporary tables do without them. */
const LAYOUT_ONLY = /_(partitions|views)$/;

/**
 * Reads a backup into temporary tables as they were when it was made, and migrates those. An old
 * backup is thus brought up to date in the same way as an old database.
 */
export async function stageBackup(
  client: pg.PoolClient,
  source: Readable,
  progress: Progress,
): Promise<void> {
  const lines = readLines(source);
  const applied = migrationsOf((await lines.next()).value as BackupHeader | undefined);
  const migrate = async (names: readonly string[]): Promise<void> => {
    for (const name of names) {
      if (!LAYOUT_ONLY.test(name)) await client.query(migrationScript(name));
    }
  };

  await client.query("SET LOCAL search_path = pg_temp");
  await migrate(knownMigrations().filter((name) => applied.includes(name)));
  let copy: { rows: Writable; done: Promise<void> } | undefined;
  for await (const line of lines) {
    if (typeof line === "string") {
      if (copy && !copy.rows.write(line)) await Promise.race([once(copy.rows, "drain"), copy.done]);
    } else if ("table" in line) {
      copy?.rows.end();
      await copy?.done;
      progress(`Reading ${line.table}`, 0);
      const columns = line.columns.map((column) => client.escapeIdentifier(column)).join();
      const rows = client.query(
        copyStreams.from(
          `COPY pg_temp.${client.escapeIdentifier(line.table)} (${columns}) FROM STDIN`,
        ),
      );
      copy = { rows, done: finished(rows) };
      // A failure is thrown by the next wait. Until then it must not count as unhandled.
      copy.done.catch(() => {});
    }
  }
  copy?.rows.end();
  await copy?.done;
  await migrate(knownMigrations().filter((name) => !applied.includes(name)));
}

async function* readLines(source: Readable): AsyncGenerator<BackupLine, void> {
  try {
    const input = pipeline(source, createGunzip(), () => {});
    for await (const line of createInterface({ input })) yield JSON.parse(line) as BackupLine;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) throw error;
    throw new FolkscopeError(
      "BAD_FILE",
      `This is no whole Folkscope backup: ${(error as Error).message}.`,
    );
  }
}

function migrationsOf(header: BackupHeader | undefined): readonly string[] {
  if (!header?.folkscopeBackup)
    throw new FolkscopeError("BAD_FILE", "This is no Folkscope backup.");
  const unknown = header.migrations.find((name) => !knownMigrations().includes(name));
  if (unknown === undefined) return header.migrations;
  throw new FolkscopeError(
    "BAD_FILE",
    `This backup has the migration ${unknown}, so it needs a newer Folkscope.`,
  );
}
