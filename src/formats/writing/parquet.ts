import type { SchemaElement } from "hyparquet-writer";
import type { Cell, Column, ColumnType, OutputTable } from "./output-table.ts";

/** A row group is encoded in one go, so its size bounds both memory and the event loop's wait. */
const GROUP_ROWS = 16_384;
const GROUP_TEXT_LENGTH = 1 << 24;

const TEXT = { type: "BYTE_ARRAY", converted_type: "UTF8" } as const;

const ELEMENTS: Record<Exclude<ColumnType, "texts">, Omit<SchemaElement, "name">> = {
  text: TEXT,
  time: { type: "INT64", converted_type: "TIMESTAMP_MILLIS" },
  integer: { type: "INT32" },
  number: { type: "DOUBLE" },
  flag: { type: "BOOLEAN" },
};

export async function* writeParquet({ columns, batches }: OutputTable): AsyncGenerator<Uint8Array> {
  // Loaded on demand, to keep every other command's start quick.
  const { ByteWriter, ParquetWriter } = await import("hyparquet-writer");
  const writer = new ByteWriter();
  const schema = [{ name: "root", num_children: columns.length }, ...columns.flatMap(elementsOf)];
  const parquet = new ParquetWriter({ writer, schema });
  const takeBytes = (): Uint8Array => {
    const bytes = new Uint8Array(writer.getBuffer());
    // Its `offset` goes on counting from the start of the file.
    writer.index = 0;
    return bytes;
  };

  for await (const group of rowGroups({ columns, batches })) {
    const columnData = columns.map(([name, type], index) => {
      const data = type === "time" ? group[index].map(asBigInt) : group[index];
      return { name, data, offsetIndex: false };
    });
    await parquet.write({ columnData, rowGroupSize: GROUP_ROWS });
    yield takeBytes();
  }
  await parquet.finish();
  yield takeBytes();
}

/** The cells of each group, by column. */
async function* rowGroups({ columns, batches }: OutputTable): AsyncGenerator<Cell[][]> {
  let group = columns.map((): Cell[] => []);
  let textLength = 0;
  for await (const rows of batches) {
    for (const row of rows) {
      row.forEach((cell, index) => {
        group[index].push(cell);
        if (typeof cell === "string") textLength += cell.length;
      });
      if (group[0].length < GROUP_ROWS && textLength < GROUP_TEXT_LENGTH) continue;
      yield group;
      [group, textLength] = [columns.map(() => []), 0];
    }
  }
  if (group[0].length > 0) yield group;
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
