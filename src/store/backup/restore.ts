import type { Readable } from "node:stream";
import type pg from "pg";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Progress } from "../../basics/progress.ts";
import { normalized } from "../../basics/unicode.ts";
import { checkDatasetName } from "../datasets.ts";
import { fillPartitions } from "../partitions/fill-partitions.ts";
import { isPartitioned, type PartitionedTable } from "../partitions/table-of.ts";
import { transaction } from "../transaction.ts";
import { tablesToBackUp, type TypedTable } from "./backup-format.ts";
import { stageBackup } from "./stage-backup.ts";

/** The tables whose ids count across all data sets, and the columns that refer to them. */
export const SERIAL_IDS: Readonly<Record<string, readonly string[]>> = {
  datasets: ["dataset_id"],
  evaluation_runs: ["run_id"],
  studies: ["study_id"],
  impressions: [],
};

/** Adds a backup's data sets to the database, all or none, and gives their names. */
export function restore(
  pool: pg.Pool,
  source: Readable,
  newName: string | undefined,
  { progress, signal }: { progress: Progress; signal: AbortSignal },
): Promise<string[]> {
  const work = async (client: pg.PoolClient): Promise<string[]> => {
    const tables = await tablesToBackUp(client);
    const { rows } = await client.query<{ schema: string }>(
      "SELECT quote_ident(current_schema()) AS schema",
    );
    await stageBackup(client, source, progress);
    // With pg_temp last in the search path, the temporary tables no longer hide the real ones.
    await client.query(`SET LOCAL search_path = ${rows[0].schema}, pg_temp`);
    const names = await settleNames(client, newName);
    await client.query(NOTE_ORIGINALS);

    const shifts = new Map<string, number>();
    for (const { table } of tables)
      if (table in SERIAL_IDS) shifts.set(table, await reserveIds(client, table));
    const staged = (table: TypedTable): string => stagedRows(client, table, shifts);
    for (const table of tables) {
      if (!isPartitioned(table.table))
        await client.query(`INSERT INTO ${table.table} ${staged(table)}`);
    }
    const partitioned = tables.filter(({ table }) => isPartitioned(table));
    const datasets = await client.query<{ id: number; name: string }>(
      "SELECT id, name FROM pg_temp.datasets ORDER BY id",
    );
    for (const [index, { id, name }] of datasets.rows.entries()) {
      progress(`Restoring ${name}`, index / datasets.rows.length);
      await fillPartitions(
        client,
        id + (shifts.get("datasets") ?? 0),
        partitioned.map((table) => [
          table.table as PartitionedTable,
          `${staged(table)} WHERE dataset_id = ${id}`,
        ]),
      );
    }
    await client.query("DISCARD TEMP");
    return names;
  };
  return transaction(pool, work, "BEGIN", signal);
}

/**
 * A data set restored beside its original is recorded as a copy, so that erasing a user there
 * reaches it.
 */
const NOTE_ORIGINALS = `INSERT INTO pg_temp.ancestors (dataset_id, origin)
  SELECT id, origin FROM pg_temp.datasets WHERE origin IN (SELECT origin FROM datasets)
  ON CONFLICT DO NOTHING`;

/** A query for the staged rows of a table, with the types and ids that they are to be stored with. */
function stagedRows(
  client: pg.PoolClient,
  { table, columns, types }: TypedTable,
  shifts: ReadonlyMap<string, number>,
): string {
  const values = columns.map((column, at) => {
    const quoted = client.escapeIdentifier(column);
    const counted =
      column === "id"
        ? table
        : Object.keys(SERIAL_IDS).find((name) => SERIAL_IDS[name].includes(column));
    // Through text, because the temporary tables have enum types of their own.
    return types[at] === "integer"
      ? `${quoted} + ${shifts.get(counted ?? "") ?? 0}`
      : `${quoted}::text::${types[at]}`;
  });
  return `SELECT ${values.join()} FROM pg_temp.${table}`;
}

async function settleNames(client: pg.PoolClient, newName: string | undefined): Promise<string[]> {
  if (newName !== undefined) {
    checkDatasetName(newName);
    const { rowCount } = await client.query(
      "UPDATE pg_temp.datasets SET name = $1 WHERE (SELECT count(*) FROM pg_temp.datasets) = 1",
      [normalized(newName)],
    );
    if (rowCount === 0)
      throw new FolkscopeError(
        "BAD_USER_INPUT",
        "Only a backup of one data set can be given a name.",
      );
  }
  const { rows } = await client.query<{ name: string; isTaken: boolean }>(
    `SELECT name, name IN (SELECT name FROM datasets) AS "isTaken" FROM pg_temp.datasets ORDER BY name`,
  );
  const taken = rows.find(({ isTaken }) => isTaken);
  if (!taken) return rows.map(({ name }) => name);
  throw new FolkscopeError(
    "CONFLICT",
    `There already is a data set "${taken.name}". Delete it first, or restore with --as.`,
  );
}

/** How far the staged ids must move to be unused. In a new database they stay as they were. */
async function reserveIds(client: pg.PoolClient, table: string): Promise<number> {
  const { rows } = await client.query<{ shift: number }>(
    `SELECT shift, setval(sequence, last + shift)
     FROM pg_get_serial_sequence($1, 'id') sequence,
       LATERAL (SELECT max(id) AS last, greatest(0, nextval(sequence) - min(id))::int AS shift
         FROM pg_temp.${table} HAVING count(*) > 0) staged`,
    [table],
  );
  return rows[0]?.shift ?? 0;
}
