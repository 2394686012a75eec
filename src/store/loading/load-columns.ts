import { shared } from "../../basics/shared-arrays.ts";
import type { TextColumn } from "../../basics/text-column.ts";
import { POSTGRES_EPOCH_SECONDS } from "../binary-copy.ts";
import type { Queryable } from "../datasets.ts";
import { tableOf, type Partitioned, type PartitionedTable } from "../partitions/table-of.ts";

/** How the server packs a column's values into bytes, and how they become a shared array. */
export interface ColumnReader<T> {
  readonly bytes: string;
  decode(parts: readonly Buffer[]): T;
}

/** Nulls become −1. */
export function integers(expression: string): ColumnReader<Int32Array> {
  return {
    bytes: `int4send(coalesce(${expression}, -1))`,
    decode: (parts) => fromBigEndian(shared(Int32Array, lengthOf(parts) / 4), parts),
  };
}

export function floats(expression: string): ColumnReader<Float64Array> {
  return {
    bytes: `float8send(${expression})`,
    decode: (parts) => fromBigEndian(shared(Float64Array, lengthOf(parts) / 8), parts),
  };
}

/** Seconds since 1970; nulls become NaN. */
export function times(expression: string): ColumnReader<Float64Array> {
  return {
    bytes: `timestamptz_send(coalesce(${expression}, 'infinity'))`,
    decode(parts) {
      const seconds = fromBigEndian(shared(Float64Array, lengthOf(parts) / 8), parts);
      // Each element still holds microseconds as a 64-bit integer, and is converted in place.
      const halves = new Int32Array(seconds.buffer, seconds.byteOffset, 2 * seconds.length);
      for (let index = 0; index < seconds.length; index++) {
        const high = halves[2 * index + 1];
        const microseconds = high * 2 ** 32 + (halves[2 * index] >>> 0);
        const milliseconds = Math.round(microseconds / 1000) + POSTGRES_EPOCH_SECONDS * 1000;
        seconds[index] = high === 0x7fffffff ? NaN : milliseconds / 1000;
      }
      return seconds;
    },
  };
}

/** Nulls become empty texts. */
export function texts(expression: string): ColumnReader<TextColumn> {
  return {
    // No text holds a NUL, so one can end each.
    bytes: `coalesce(textsend(${expression}) || '\\x00'::bytea, '\\x00')`,
    decode(parts) {
      let count = 0;
      for (const part of parts) {
        for (let at = 0; at < part.length; at++) if (part[at] === 0) count++;
      }
      const offsets = shared(Int32Array, count + 1);
      const bytes = shared(Uint8Array, lengthOf(parts) - count);
      let [end, index] = [0, 0];
      for (const part of parts) {
        for (let at = 0; at < part.length; at++) {
          if (part[at] === 0) offsets[++index] = end;
          else bytes[end++] = part[at];
        }
      }
      return { offsets, bytes };
    },
  };
}

/** Leaves out the rows that do not meet a condition. */
export function onlyWhere<T>(condition: string, reader: ColumnReader<T>): ColumnReader<T> {
  return { ...reader, bytes: `CASE WHEN ${condition} THEN ${reader.bytes} END` };
}

function lengthOf(parts: readonly Buffer[]): number {
  return parts.reduce((length, part) => length + part.length, 0);
}

function fromBigEndian<T extends Int32Array | Float64Array>(
  column: T,
  parts: readonly Buffer[],
): T {
  const bytes = Buffer.from(column.buffer, column.byteOffset, column.byteLength);
  parts.reduce((at, part) => at + part.copy(bytes, at), 0);
  if (column.BYTES_PER_ELEMENT === 4) bytes.swap32();
  else bytes.swap64();
  return column;
}

export interface RowRange {
  readonly table: PartitionedTable;
  readonly dataset: Partitioned;
  /** Columns that order the rows. The first is an id from `start` up to `end`. */
  readonly orderBy: readonly string[];
  readonly start?: number;
  readonly end: number;
  readonly where?: string;
  /** For rows so long that the usual number would not fit into one answer. */
  readonly maxIdsPerStatement?: number;
  /** Where only a few rows are that long: an SQL condition that finds them. */
  readonly isLong?: string;
}

/** Small answers are garbage-collected early, which keeps the peak of memory low. */
const IDS_PER_STATEMENT = 10_000;
const IDS_PER_STATEMENT_WITH_LONG_ROWS = 250;

/**
 * Reads a data set's rows as columns. The server concatenates each column, because the driver's
 * work for each row would take several times as long as everything else.
 */
export async function loadColumns<Columns extends object>(
  client: Queryable,
  {
    table,
    dataset,
    orderBy,
    start = 0,
    end,
    where = "true",
    maxIdsPerStatement = Infinity,
    isLong = "false",
  }: RowRange,
  readers: { readonly [Name in keyof Columns]: ColumnReader<Columns[Name]> },
): Promise<Columns> {
  const columns = Object.entries<ColumnReader<unknown>>(readers);
  // A statement leaves out long rows and says so. Its ids are then read again, a few at a time.
  const textOf = (isLeftOut: string): string => `SELECT
      ${columns.map(([, { bytes }]) => `string_agg(${bytes}, NULL) FILTER (WHERE NOT ${isLeftOut})`).join()},
      bool_or(${isLeftOut})
    FROM (SELECT * FROM ${tableOf(dataset, table)} ${table}
      WHERE dataset_id = $1 AND ${orderBy[0]} >= $2 AND ${orderBy[0]} < $3
      AND ${where} ORDER BY ${orderBy.join()}) ${table}`;
  const parts: (Buffer | null)[][] = [];
  const read = async (from: number, to: number, ids: number, text: string): Promise<void> => {
    for (let first = from; first < to; first += ids) {
      const last = Math.min(first + ids, to);
      const query = { text, values: [dataset.id, first, last], rowMode: "array" as const };
      const [part] = (await client.query<(Buffer | null)[]>(query)).rows;
      const isIncomplete = Boolean(part.pop());
      if (isIncomplete) await read(first, last, IDS_PER_STATEMENT_WITH_LONG_ROWS, textOf("false"));
      else parts.push(part);
    }
  };
  await read(start, end, Math.min(IDS_PER_STATEMENT, maxIdsPerStatement), textOf(isLong));
  const decoded = columns.map(([name, reader], column) => {
    return [name, reader.decode(parts.flatMap((part) => part[column] ?? []))];
  });
  return Object.fromEntries(decoded) as Columns;
}
