/** A time is in milliseconds since 1970, and "texts" is a list of them. */
export type ColumnType = "text" | "texts" | "time" | "integer" | "number" | "flag";

export type Column = readonly [name: string, type: ColumnType];

export type Cell = string | readonly string[] | number | boolean | null;

export type Row = readonly Cell[];

/** Rows on their way to a file. They come in batches, since awaiting one costs more than writing it. */
export interface OutputTable {
  readonly columns: readonly Column[];
  readonly batches: AsyncIterable<Iterable<Row>> | Iterable<Iterable<Row>>;
}

export type Writer = (table: OutputTable) => AsyncGenerator<Uint8Array>;

export async function* mapBatches<From, To>(
  batches: AsyncIterable<From> | Iterable<From>,
  convert: (batch: From) => To,
): AsyncGenerator<To> {
  for await (const batch of batches) yield convert(batch);
}

/** Row by row, so that each is garbage before the collector would have to move it. */
export function mapRows(
  batches: OutputTable["batches"],
  convert: (row: Row) => Row,
): OutputTable["batches"] {
  return mapBatches(batches, function* (rows) {
    for (const row of rows) yield convert(row);
  });
}

/** The cell for a time in seconds, which is NaN where it is unknown. */
export function timeCell(seconds: number): number | null {
  return Number.isNaN(seconds) ? null : Math.round(seconds * 1000);
}
