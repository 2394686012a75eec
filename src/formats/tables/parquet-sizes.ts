import type { AsyncBuffer, RowGroup } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { MAX_ROW_GROUP_BYTES, MAX_ROW_GROUP_CELLS } from "../limits.ts";
import { requireHeap } from "../reading/require-heap.ts";
import { tooLarge, type SourceFile } from "../reading/source-file.ts";
import { checkThriftLengths } from "./thrift-lengths.ts";

/** What a decoded value takes of the heap besides its text, and while its page is being decoded. */
const BYTES_PER_CELL = 48;
const BYTES_PER_CELL_OF_PAGE = 128;
const BYTES_PER_BYTE_OF_FOOTER = 64;

/** The file ends in its footer, the footer's length and "PAR1". */
export async function checkFooter(source: SourceFile, file: AsyncBuffer): Promise<void> {
  const end = Math.max(0, file.byteLength - 8);
  const tail = Buffer.from(await file.slice(end, file.byteLength));
  if (tail.toString("latin1", 4) !== "PAR1" || tail.readUInt32LE() > end) {
    throw new Error("it does not end in a footer");
  }
  requireHeap(source, "in its footer", BYTES_PER_BYTE_OF_FOOTER * tail.readUInt32LE());
  checkThriftLengths(new DataView(await file.slice(end - tail.readUInt32LE(), end)), 0);
}

/** Refuses a row group by what the file's footer says of it, before anything is read. */
export function checkGroup(source: SourceFile, { num_rows, columns }: RowGroup): void {
  const bytes = columns.reduce((sum, { meta_data: chunk }) => {
    return sum + claimed(chunk?.total_compressed_size);
  }, 0);
  checkSizes(source, claimed(num_rows) * Math.max(1, columns.length), bytes);
}

/** The decoder allocates whatever a page's header claims, which need not be what the footer does. */
export async function checkPages(
  source: SourceFile,
  file: AsyncBuffer,
  { num_rows, columns }: RowGroup,
): Promise<void> {
  let [cells, dictionaryCells, largestPage, bytes] = [0, 0, 0, 0];
  for (const { meta_data: chunk } of columns) {
    const start = claimed(chunk?.dictionary_page_offset || chunk?.data_page_offset);
    const view = new DataView(
      await file.slice(start, start + claimed(chunk?.total_compressed_size)),
    );
    const cellsBefore = cells;
    for (const reader = { view, offset: 0 }; reader.offset < view.byteLength - 1;) {
      checkThriftLengths(view, reader.offset);
      const page = parquetHeader(reader);
      const entries = claimed(page.dictionary_page_header?.num_values ?? 0);
      const values =
        claimed(page.data_page_header?.num_values ?? 0) +
        claimed(page.data_page_header_v2?.num_values ?? 0);
      if (page.data_page_header_v2) claimed(page.data_page_header_v2.num_nulls);
      dictionaryCells += entries;
      cells += values;
      largestPage = Math.max(largestPage, entries, values);
      bytes += claimed(page.uncompressed_page_size);
      reader.offset += claimed(page.compressed_page_size);
    }
    if (cells - cellsBefore < num_rows) throw new Error("a column has fewer values than rows");
  }
  checkSizes(source, Math.max(cells, dictionaryCells), bytes);
  const heap = BYTES_PER_CELL * (cells + dictionaryCells) + BYTES_PER_CELL_OF_PAGE * largestPage;
  requireHeap(source, "in a row group", heap + bytes);
}

function checkSizes(source: SourceFile, cells: number, bytes: number): void {
  for (const [size, limit, unit] of [
    [cells, MAX_ROW_GROUP_CELLS, "cells"],
    [bytes, MAX_ROW_GROUP_BYTES, "bytes"],
  ] as const) {
    if (size <= limit) continue;
    const sizes = `${size.toLocaleString("en")} ${unit}, and may have ${limit.toLocaleString("en")}`;
    throw tooLarge(source, `a row group has ${sizes}. Write the file with smaller groups.`);
  }
}

/** Refuses a negative size, which would hide a large one in a sum. */
function claimed(size: number | bigint | undefined): number {
  if (Number(size) >= 0) return Number(size);
  throw new Error(`it gives a size as ${size}`);
}
