import { Readable, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type pg from "pg";
import copyStreams from "pg-copy-streams";
import type { Progress } from "../../basics/progress.ts";
import { normalized } from "../../basics/unicode.ts";
import { noSuchDataset, type Dataset } from "../datasets.ts";
import { knownMigrations } from "../migrate.ts";
import {
  isPartitioned,
  PARTITIONED_TABLES,
  tableOf,
  type PartitionedTable,
} from "../partitions/table-of.ts";
import { consistentRead } from "../transaction.ts";
import { tablesToBackUp, type BackupLine } from "./backup-format.ts";

/** Writes one consistent version of the named data sets, or of all, and gives their names. */
export function backUp(
  pool: pg.Pool,
  names: readonly string[],
  destination: Writable,
  { progress, signal }: { progress: Progress; signal: AbortSignal },
): Promise<string[]> {
  return consistentRead(pool, async (client) => {
    const datasets = await chosenDatasets(client, names);
    const ids = `'{${datasets.map(({ id }) => id).join()}}'::int[]`;
    const partitionsOf = (table: PartitionedTable): string[] =>
      datasets
        .filter(({ partitions }) => partitions.includes(table))
        .map((dataset) => tableOf(dataset, table));
    // A data set that is deleted meanwhile keeps its partitions until the backup is complete.
    await client.query(
      `LOCK ${["datasets", ...PARTITIONED_TABLES.flatMap(partitionsOf)].join()} IN ACCESS SHARE MODE`,
    );

    async function* lines(): AsyncGenerator<BackupLine> {
      yield { folkscopeBackup: 1, migrations: knownMigrations() };
      const tables = await tablesToBackUp(client);
      for (const [index, { table, columns }] of tables.entries()) {
        progress(`Backing up ${table}`, index / tables.length);
        yield { table, columns };
        const owner = table === "datasets" ? "id" : "dataset_id";
        const list = columns.map((column) => client.escapeIdentifier(column)).join();
        const sources = isPartitioned(table)
          ? partitionsOf(table).map((partition) => `${partition} (${list})`)
          : [`(SELECT ${list} FROM ${table} WHERE ${owner} = ANY(${ids}))`];
        for (const source of sources) {
          yield* client.query(copyStreams.to(`COPY ${source} TO STDOUT`)).setEncoding("utf8");
        }
      }
    }
    const text = Readable.from(lines()).map((line: BackupLine) => `${JSON.stringify(line)}\n`);
    await pipeline(text, createGzip({ level: 1 }), destination, { signal });
    return datasets.map(({ name }) => name);
  });
}

async function chosenDatasets(
  client: pg.PoolClient,
  names: readonly string[],
): Promise<Pick<Dataset, "id" | "name" | "partitions">[]> {
  const { rows } = await client.query<Dataset>(
    "SELECT id, name, partitions FROM datasets ORDER BY name",
  );
  const wanted = names.map((name) => normalized(name));
  const missing = wanted.find((name) => !rows.some((row) => row.name === name));
  if (missing !== undefined) throw await noSuchDataset(client, missing);
  return rows.filter(({ name }) => wanted.length === 0 || wanted.includes(name));
}
