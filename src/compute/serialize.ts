import { deserialize, serialize } from "node:v8";
import { shared, type Column } from "../basics/shared-arrays.ts";
import { CODE_DIGEST } from "../generated/code-digest.ts";
import { VERSION } from "../reports/manifest.ts";

// Models and shards' results are stored as pieces of bytes: the length of an outline, the outline, and
// then each typed array. The outline is the data with a note in place of each array. The arrays are
// written as they lie in memory, so a model of gigabytes is never copied whole.

/** Only the same release reads these bytes: other code may lay data out differently, and so may Node.js. */
export const RELEASE: string = `${VERSION} ${CODE_DIGEST} node ${Number.parseInt(process.versions.node)}`;

const COLUMN_TYPES = { Uint8Array, Uint16Array, Int32Array, Float32Array, Float64Array };

interface ColumnNote {
  readonly columnType: keyof typeof COLUMN_TYPES;
  readonly length: number;
}

export function toPieces(data: unknown): Uint8Array[] {
  const columns: Uint8Array[] = [];
  const outline = serialize(
    mapColumns(data, (column) => {
      columns.push(bytesOf(column as Column));
      return { columnType: column.constructor.name, length: column.length };
    }),
  );
  return [bytesOf(Int32Array.of(outline.length)), outline, ...columns];
}

/**
 * Reads the data back into shared memory, however the bytes are cut. It is `undefined` if they end
 * early.
 */
export async function fromPieces(pieces: AsyncIterable<Uint8Array>): Promise<unknown> {
  const reader = placesToFill();
  let next = reader.next();
  let filled = 0;
  for await (let piece of pieces) {
    while (!next.done && (piece.length > 0 || next.value.length === 0)) {
      const part = piece.subarray(0, next.value.length - filled);
      next.value.set(part, filled);
      [piece, filled] = [piece.subarray(part.length), filled + part.length];
      if (filled === next.value.length) [next, filled] = [reader.next(), 0];
    }
  }
  return next.done ? next.value : undefined;
}

function* placesToFill(): Generator<Uint8Array, unknown> {
  const length = new Int32Array(1);
  yield bytesOf(length);
  const outline = Buffer.alloc(length[0]);
  yield outline;
  const columns: Column[] = [];
  const data = mapColumns(deserialize(outline), (note) => {
    const type = COLUMN_TYPES[(note as ColumnNote).columnType] as typeof Float64Array;
    columns.push(shared(type, note.length));
    return columns.at(-1);
  });
  yield* columns.map(bytesOf);
  return data;
}

function mapColumns(value: unknown, replace: (column: Column | ColumnNote) => unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (ArrayBuffer.isView(value) || "columnType" in value) return replace(value as Column);
  if (Array.isArray(value)) return value.map((part) => mapColumns(part, replace));
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key, mapColumns(part, replace)]),
  );
}

function bytesOf({ buffer, byteOffset, byteLength }: Column): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
