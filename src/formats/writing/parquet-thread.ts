// The thread that encodes one Parquet file. It answers each message with the bytes that are ready.
import { parentPort, workerData } from "node:worker_threads";
import { ByteWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import type { Cell, Column, ColumnType } from "./output-table.ts";

/** Some rows, by column, and the length of their text. After the last piece comes null. */
export interface Piece {
  readonly cells: Cell[][];
  textLength: number;
}

/** A row group is encoded in one go, so its size bounds the memory that an export takes. */
const GROUP_ROWS = 16_384;
const GROUP_TEXT_LENGTH = 1 << 24;

const TEXT = { type: "BYTE_ARRAY", converted_type: "UTF8" } as const;

const ELEMENTS: Record<Exclude<ColumnType, "texts">, Omit<SchemaElement, "name">> = {
  text: TEXT,
  // DuckDB and Polars take a time for a local one unless its logical type says otherwise.
  time: {
    type: "INT64",
    converted_type: "TIMESTAMP_MILLIS",
    logical_type: { type: "TIMESTAMP", isAdjustedToUTC: true, unit: "MILLIS" },
  },
  integer: { type: "INT32" },
  number: { type: "DOUBLE" },
  flag: { type: "BOOLEAN" },
};

const columns = workerData as readonly Column[];
const writer = new ByteWriter();
const parquet = new ParquetWriter({
  writer,
  schema: [{ name: "root", num_children: columns.length }, ...columns.flatMap(elementsOf)],
});
const group: Piece[] = [];

parentPort?.on("message", (piece: Piece | null) => {
  if (piece) group.push(piece);
  if (group.length > 0 && (!piece || isFull(group))) writeGroup(group.splice(0));
  if (!piece) void parquet.finish();
  const bytes = writer.getBuffer();
  // Its `offset` goes on counting from the start of the file.
  writer.index = 0;
  parentPort?.postMessage(bytes, [bytes]);
});

function isFull(pieces: readonly Piece[]): boolean {
  const total = (size: (piece: Piece) => number): number =>
    pieces.reduce((sum, piece) => sum + size(piece), 0);
  return (
    total(({ cells }) => cells[0].length) >= GROUP_ROWS ||
    total(({ textLength }) => textLength) >= GROUP_TEXT_LENGTH
  );
}

function writeGroup(pieces: readonly Piece[]): void {
  const columnData = columns.map(([name, type], index) => {
    const cells = ([] as Cell[]).concat(...pieces.map((piece) => piece.cells[index]));
    return { name, data: type === "time" ? cells.map(asBigInt) : cells, offsetIndex: false };
  });
  // The library returns a promise only if its writer flushes, and this one does not.
  void parquet.write({ columnData, rowGroupSize: columnData[0].data.length });
}

function elementsOf([name, type]: Column): SchemaElement[] {
  if (type !== "texts") return [{ name, repetition_type: "OPTIONAL", ...ELEMENTS[type] }];
  return [
    { name, repetition_type: "OPTIONAL", converted_type: "LIST", num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    { name: "element", repetition_type: "REQUIRED", ...TEXT },
  ];
}

function asBigInt(cell: Cell): bigint | null {
  return cell === null ? null : BigInt(cell as number);
}
