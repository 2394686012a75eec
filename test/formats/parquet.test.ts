import { brotliCompressSync, gzipSync } from "node:zlib";
import { parquetMetadata } from "hyparquet";
import { ByteWriter, parquetWriteBuffer } from "hyparquet-writer";
import { writeMetadata } from "hyparquet-writer/src/metadata.js";
import { serializeTCompactProtocol } from "hyparquet-writer/src/thrift.js";
import { expect, test } from "vitest";
import { CODECS } from "../../src/formats/tables/parquet-codecs.ts";
import { read } from "../support/files.ts";

const CLEAN = parquetWriteBuffer({
  columnData: ["user", "item", "tag"].map((name) => ({ name, data: ["a", "b"] })),
});

/** The clean file with an edited footer, and perhaps one page in place of its first column. */
function edited(edit, pageHeader = undefined) {
  const metadata = parquetMetadata(CLEAN);
  const [group] = metadata.row_groups;
  const chunk = group.columns[0].meta_data;
  const writer = new ByteWriter();
  writer.appendBuffer(CLEAN.slice(0, -8 - metadata.metadata_length));
  if (pageHeader) {
    const start = writer.offset;
    serializeTCompactProtocol(writer, { field_1: 0, field_2: 0, field_3: 0, ...pageHeader });
    chunk.dictionary_page_offset = undefined;
    chunk.data_page_offset = BigInt(start);
    chunk.total_compressed_size = BigInt(writer.offset - start);
  }
  edit(group, chunk);
  writeMetadata(writer, metadata);
  writer.appendUint32(0x31524150);
  return Buffer.from(writer.getBuffer());
}

const withPage = (header) => edited(() => {}, header);
const values = (count) => ({ field_5: { field_1: count, field_2: 0, field_3: 3, field_4: 3 } });

test("the file that the others are edited from is read", async () => {
  expect((await read(edited(() => {}))).tags).toEqual(["a", "b"]);
});

test.each([
  ["rows", edited((group) => (group.num_rows = 10n ** 9n)), "3,000,000,000 cells"],
  ["bytes in a column", edited((_, chunk) => (chunk.total_compressed_size = 10n ** 12n)), "bytes"],
  ["values in a page", withPage(values(1e9)), "1,000,000,004 cells"],
  ["bytes in a page", withPage({ ...values(2), field_2: 1_050_000_000 }), "bytes"],
])("a file that claims too many %s is refused unread", async (_, bytes, size) => {
  await expect(read(bytes)).rejects.toMatchObject({
    code: "LIMIT_EXCEEDED",
    message: expect.stringContaining(`${size}, and may have`),
  });
});

test.each([
  ["more rows than it has", edited((group) => (group.num_rows = 10n ** 7n))],
  ["a page that ends before it starts", withPage({ ...values(2), field_3: -17 })],
])("a file that claims %s is damaged", async (_, bytes) => {
  await expect(read(bytes)).rejects.toThrow("cut off or damaged");
});

test.each([
  ["lists of 30 million lists", `19${"f98087a70e".repeat(40)}`, "30,000,000 items"],
  ["a text that leads back to its start", "18faffffff0f", "4,294,967,290 items"],
])("a footer that claims %s is refused unread", async (_, hex, size) => {
  const footer = Buffer.from(hex, "hex");
  const bytes = Buffer.concat([
    Buffer.from("PAR1"),
    footer,
    Buffer.from([footer.length, 0, 0, 0]),
    Buffer.from("PAR1"),
  ]);
  await expect(read(bytes)).rejects.toThrow(`claims ${size} that it does not have`);
});

/** A Zstandard frame of blocks that each repeat the byte 7 a thousand times (RFC 8878). */
function zstdOfSevens({ length }) {
  const block = (_, index) => [0x42 | Number(index === length / 1000 - 1), 0x1f, 0, 7];
  return Buffer.from([
    0x28,
    0xb5,
    0x2f,
    0xfd,
    0,
    0,
    ...Array.from({ length: length / 1000 }, block).flat(),
  ]);
}

test.each([
  ["GZIP", gzipSync],
  ["BROTLI", brotliCompressSync],
  ["ZSTD", zstdOfSevens],
])("%s unpacks a page, but to no more than its header says", (codec, pack) => {
  const page = new Uint8Array(50_000).fill(7);
  expect(CODECS[codec](pack(page), page.length)).toEqual(page);
  expect(() => CODECS[codec](pack(page), 2000)).toThrow("larger than");
});
