import { on } from "node:events";
import { Worker } from "node:worker_threads";
import type { OutputTable } from "./output-table.ts";
import type { Piece } from "./parquet-thread.ts";

/** Pieces are small, since the event loop waits while one is copied to the thread. */
const PIECE_ROWS = 2048;
const PIECE_TEXT_LENGTH = 1 << 20;

/** Enough for the next row group to be read while one is encoded. */
const PIECES_AHEAD = 12;

/**
 * Parquet is encoded on a thread of its own, since a row group or a large file's footer would
 * stall a server.
 */
export async function* writeParquet(table: OutputTable): AsyncGenerator<Uint8Array> {
  // The script is found through the package, since this file itself may have been bundled elsewhere.
  const script = new URL("formats/writing/parquet-thread.js", import.meta.resolve("folkscope"));
  const thread = new Worker(script, { workerData: table.columns });
  const answers = on(thread, "message");
  let unanswered = 0;
  async function* send(piece: Piece | null, mayStayUnanswered: number): AsyncGenerator<Uint8Array> {
    thread.postMessage(piece);
    for (unanswered++; unanswered > mayStayUnanswered; unanswered--) {
      const [bytes] = (await answers.next()).value as [ArrayBuffer];
      if (bytes.byteLength > 0) yield new Uint8Array(bytes);
    }
  }
  try {
    for await (const piece of piecesOf(table)) yield* send(piece, PIECES_AHEAD);
    yield* send(null, 0);
  } finally {
    await thread.terminate();
  }
}

async function* piecesOf({ columns, batches }: OutputTable): AsyncGenerator<Piece> {
  const emptyPiece = (): Piece => ({ cells: columns.map(() => []), textLength: 0 });
  let piece = emptyPiece();
  for await (const rows of batches) {
    for (const row of rows) {
      for (let column = 0; column < columns.length; column++) {
        const cell = row[column];
        piece.cells[column].push(cell);
        if (typeof cell === "string") piece.textLength += cell.length;
      }
      if (piece.cells[0].length < PIECE_ROWS && piece.textLength < PIECE_TEXT_LENGTH) continue;
      yield piece;
      piece = emptyPiece();
    }
  }
  if (piece.cells[0].length > 0) yield piece;
}
