import { createReadStream, createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import copy from "pg-copy-streams";
import { Database } from "../../dist/store/database.js";
import { timed } from "../support/timing.ts";

const TABLES = [
  "users",
  "tags",
  "resources",
  "posts",
  "assignments",
  "pages",
  "requests",
  "beliefs",
];

/** A database of its own in the benchmarks' cluster, so that every run starts from empty tables. */
export async function emptyStore(bench) {
  const { pool } = bench.database;
  await pool.query("DROP DATABASE IF EXISTS import_bench");
  await pool.query("CREATE DATABASE import_bench");
  const { user, host, port } = pool.options;
  const url = `postgresql://${user}@/import_bench?host=${encodeURIComponent(host)}&port=${port}`;
  const database = await Database.open({ url });
  const client = await database.pool.connect();
  const fileOf = (table) => join(bench.folder, `${table}.copy`);

  async function clear() {
    await client.query(`TRUNCATE datasets, untimed_files, post_changes, ${TABLES.join()}`);
    await client.query("CHECKPOINT");
  }

  return {
    env: { DATABASE_URL: url },
    clear,

    /** Seconds to load the rows now stored into the same tables, from PostgreSQL's binary format. */
    async timeBareCopy() {
      for (const table of TABLES) {
        await pipeline(
          client.query(copy.to(`COPY ${table} TO STDOUT (FORMAT binary)`)),
          createWriteStream(fileOf(table)),
        );
      }
      await clear();
      const { seconds } = await timed(async () => {
        await client.query("BEGIN");
        for (const table of TABLES) {
          await pipeline(
            createReadStream(fileOf(table)),
            client.query(copy.from(`COPY ${table} FROM STDIN (FORMAT binary)`)),
          );
        }
        await client.query("COMMIT");
      });
      return seconds;
    },

    async close() {
      client.release();
      await database.close();
      await pool.query("DROP DATABASE import_bench");
    },
  };
}
