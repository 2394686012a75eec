import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type pg from "pg";
import copyStreams from "pg-copy-streams";

/** PostgreSQL counts time in microseconds from the year 2000. */
export const POSTGRES_EPOCH_SECONDS = 946_684_800;

const HEADER = Buffer.from("PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0", "latin1");
const TRAILER = Buffer.from([0xff, 0xff]);
const CHUNK_BYTES = 1 << 18;

/** Rows in COPY's binary format, which spares the server all parsing. Undefined and NaN are null. */
export class CopyRows {
  count = 0;
  private readonly columns: readonly string[];
  private readonly chunks: Buffer[] = [];
  private chunk = Buffer.allocUnsafe(1024);
  private view = viewOf(this.chunk);
  private end = 0;

  constructor(columns: readonly string[]) {
    this.columns = columns;
  }

  /** Starts a row. One call for each column follows. */
  row(): this {
    this.count++;
    const at = this.reserve(2);
    this.view.setInt16(at, this.columns.length);
    return this;
  }

  integer(value: number | undefined): this {
    if (value === undefined) return this.null();
    const at = this.field(4);
    this.view.setInt32(at, value);
    return this;
  }

  float(value: number): this {
    const at = this.field(8);
    this.view.setFloat64(at, value);
    return this;
  }

  boolean(value: boolean): this {
    const at = this.field(1);
    this.view.setUint8(at, Number(value));
    return this;
  }

  time(seconds: number): this {
    if (Number.isNaN(seconds)) return this.null();
    const microseconds = (Math.round(seconds * 1000) - POSTGRES_EPOCH_SECONDS * 1000) * 1000;
    const high = Math.floor(microseconds / 2 ** 32);
    const at = this.field(8);
    this.view.setInt32(at, high);
    this.view.setUint32(at + 4, microseconds - high * 2 ** 32);
    return this;
  }

  /** Also for an enum's label. */
  text(value: string | undefined): this {
    if (value === undefined) return this.null();
    const at = this.field(Buffer.byteLength(value));
    this.chunk.write(value, at);
    return this;
  }

  jsonb(value: object): this {
    return this.text(`\x01${JSON.stringify(value)}`);
  }

  /** Frozen rows need no later vacuum. The table must have been made in this transaction. */
  async copyTo(client: pg.ClientBase, table: string, { freeze = false } = {}): Promise<void> {
    if (this.count === 0) return;
    const copy = `COPY ${table} (${this.columns.join(", ")}) FROM STDIN (FORMAT binary, FREEZE ${freeze})`;
    const chunks = [HEADER, ...this.chunks, this.chunk.subarray(0, this.end), TRAILER];
    await copyIn(client, copy, chunks);
  }

  private null(): this {
    const at = this.reserve(4);
    this.view.setInt32(at, -1);
    return this;
  }

  private field(bytes: number): number {
    const at = this.reserve(4 + bytes);
    this.view.setInt32(at, bytes);
    return at + 4;
  }

  private reserve(bytes: number): number {
    if (this.end + bytes > this.chunk.length) {
      this.chunks.push(this.chunk.subarray(0, this.end));
      this.chunk = Buffer.allocUnsafe(Math.max(CHUNK_BYTES, bytes));
      this.view = viewOf(this.chunk);
      this.end = 0;
    }
    return (this.end += bytes) - bytes;
  }
}

/** A stand-in for a client that is on another thread, to which no stream can be passed. */
export interface RemoteCopier {
  copyIn(statement: string, chunks: Uint8Array[]): Promise<void>;
}

export function copyIn(
  client: pg.ClientBase | RemoteCopier,
  statement: string,
  chunks: Uint8Array[],
): Promise<void> {
  if ("copyIn" in client) return client.copyIn(statement, chunks);
  return pipeline(Readable.from(chunks), client.query(copyStreams.from(statement)));
}

function viewOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
