import type { Queryable } from "../datasets.ts";

/**
 * A backup is gzipped JSON Lines: a header, then for each table a line that names its columns,
 * followed by strings that together are its rows in COPY's text format.
 */
export type BackupLine = BackupHeader | Table | string;

export interface BackupHeader {
  readonly folkscopeBackup: 1;
  /** The migrations that had been applied, which define the tables. */
  readonly migrations: readonly string[];
}

interface Table {
  readonly table: string;
  readonly columns: readonly string[];
}

export interface TypedTable extends Table {
  readonly types: readonly string[];
}

/** Download links and prepared exports expire within a day, and are not worth keeping. */
const SHORT_LIVED = ["downloads", "stored_files"];

/** `datasets`, and every table of the schema that belongs to data sets. */
export async function tablesToBackUp(client: Queryable): Promise<TypedTable[]> {
  const { rows } = await client.query<TypedTable>(
    `SELECT relname AS table, array_agg(attname::text ORDER BY attnum) AS columns,
       array_agg(format_type(atttypid, atttypmod) ORDER BY attnum) AS types
     FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped
     WHERE relkind IN ('r', 'p') AND NOT relispartition
       AND relnamespace = to_regnamespace(quote_ident(current_schema()))
       AND relname <> ALL($1)
     GROUP BY relname HAVING relname = 'datasets' OR bool_or(attname = 'dataset_id')
     ORDER BY relname <> 'datasets', relname`,
    [SHORT_LIVED],
  );
  return rows;
}
