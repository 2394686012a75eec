import { shared, sharedCopy } from "../basics/shared-arrays.ts";
import type { TextColumn } from "../basics/text-column.ts";
import { POSTGRES_EPOCH_SECONDS } from "./binary-copy.ts";
import type { Queryable } from "./datasets.ts";

/** How the server packs a column's values into bytes, and how they become a shared array. */
export interface ColumnReader<T> {
  readonly bytes: string;
  decode(bytes: Buffer<ArrayBuffer>): T;
}

/** Nulls become −1. */
export function integers(expression: string): ColumnReader<Int32Array> {
  return {
    bytes: `int4send(coalesce(${expression}, -1))`,
    decode: (bytes) => sharedCopy(Int32Array, new Int32Array(bytes.swap32().buffer)),
  };
}

export function floats(expression: string): ColumnReader<Float64Array> {
  return {
    bytes: `float8send(${expression})`,
    decode: (bytes) => sharedCopy(Float64Array, new Float64Array(bytes.swap64().buffer)),
  };
}

/** Seconds since 1970; nulls become NaN. */
export function times(expression: string): ColumnReader<Float64Array> {
  return {
    bytes: `timestamptz_send(coalesce(${expression}, 'infinity'))`,
    decode(bytes) {
      const halves = new Int32Array(bytes.swap32().buffer);
      const seconds = shared(Float64Array, halves.length / 2);
      for (let index = 0; index < seconds.length; index++) {
        const [high, low] = [halves[2 * index], halves[2 * index + 1] >>> 0];
        const milliseconds = (high * 2 ** 32 + low) / 1000 + POSTGRES_EPOCH_SECONDS * 1000;
        seconds[index] = high === 0x7fffffff ? NaN : Math.round(milliseconds) / 1000;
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
    decode(terminated) {
      let count = 0;
      for (let at = 0; at < terminated.length; at++) if (terminated[at] === 0) count++;
      const offsets = shared(Int32Array, count + 1);
      const bytes = shared(Uint8Array, terminated.length - count);
      for (let at = 0, end = 0, index = 0; at < terminated.length; at++) {
        if (terminated[at] === 0) offsets[++index] = end;
        else bytes[end++] = terminated[at];
      }
      return { offsets, bytes };
    },
  };
}

export interface RowRange {
  readonly table: string;
  readonly datasetId: number;
  /** Columns that order the rows. The first is an id from `start` up to `end`. */
  readonly orderBy: readonly string[];
  readonly start?: number;
  readonly end: number;
  readonly where?: string;
}

const IDS_PER_STATEMENT = 50_000;

/**
 * Reads a data set's rows as columns. The server concatenates each column, because the driver's
 * work for each row would take several times as long as everything else.
 */
export async function loadColumns<Columns extends object>(
  client: Queryable,
  { table, datasetId, orderBy, start = 0, end, where = "true" }: RowRange,
  readers: { readonly [Name in keyof Columns]: ColumnReader<Columns[Name]> },
): Promise<Columns> {
  const columns = Object.entries<ColumnReader<unknown>>(readers);
  const text = `SELECT ${columns.map(([, { bytes }]) => `string_agg(${bytes}, NULL)`).join()}
    FROM (SELECT * FROM ${table} WHERE dataset_id = $1 AND ${orderBy[0]} >= $2 AND ${orderBy[0]} < $3
      AND ${where} ORDER BY ${orderBy.join()}) ${table}`;
  const parts: (Buffer | null)[][] = [];
  for (let first = start; first < end; first += IDS_PER_STATEMENT) {
    const values = [datasetId, first, Math.min(first + IDS_PER_STATEMENT, end)];
    parts.push((await client.query<(Buffer | null)[]>({ text, values, rowMode: "array" })).rows[0]);
  }
  const decoded = columns.map(([name, reader], column) => {
    return [name, reader.decode(joined(parts.map((part) => part[column] ?? Buffer.alloc(0))))];
  });
  return Object.fromEntries(decoded) as Columns;
}

/** Unlike `Buffer.concat`, never a slice of the pool, so that wider arrays can view all of it. */
function joined(parts: readonly Buffer[]): Buffer<ArrayBuffer> {
  const whole = Buffer.allocUnsafeSlow(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((at, part) => at + part.copy(whole, at), 0);
  return whole;
}
