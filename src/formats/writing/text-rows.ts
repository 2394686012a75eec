import type { Cell, OutputTable } from "./output-table.ts";

/** A chunk ends after the row that passes this, so long cells cannot pile up. */
const CHUNK_LENGTH = 1 << 16;

/** Writes each row as its cells' texts end to end, so each text brings its own separator. */
export async function* textRows(
  batches: OutputTable["batches"],
  encoders: readonly ((cell: Cell) => string)[],
): AsyncGenerator<Uint8Array> {
  // Most cells repeat the one above, as the rows of a post do.
  const above = encoders.map((): Cell | undefined => undefined);
  const texts = encoders.map(() => "");
  let chunk = "";
  for await (const rows of batches) {
    for (const row of rows) {
      for (let column = 0; column < encoders.length; column++) {
        if (row[column] !== above[column]) {
          texts[column] = encoders[column]((above[column] = row[column]));
        }
        chunk += texts[column];
      }
      if (chunk.length < CHUNK_LENGTH) continue;
      yield Buffer.from(chunk);
      chunk = "";
    }
  }
  if (chunk !== "") yield Buffer.from(chunk);
}

/** ISO 8601 in UTC, always to the millisecond, since some readers take one layout for a column. */
export function isoTime(milliseconds: number): string {
  return new Date(milliseconds).toISOString();
}
