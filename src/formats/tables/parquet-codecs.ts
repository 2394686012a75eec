import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { Decompress } from "fzstd";
import type { Compressors } from "hyparquet";
import { compressors } from "hyparquet-compressors";

/** Each stops at the size that the page's header claims, which is the one that has been checked. */
export const CODECS: Compressors = {
  ...compressors,
  GZIP: (packed, size) => ownCopy(gunzipSync(packed, { maxOutputLength: size || 1 })),
  BROTLI: (packed, size) => ownCopy(brotliDecompressSync(packed, { maxOutputLength: size || 1 })),
  ZSTD(packed, size) {
    const page = new Uint8Array(size);
    let end = 0;
    new Decompress((block) => {
      if (end + block.length > size) throw new Error("a page is larger than its header says");
      page.set(block, end);
      end += block.length;
    }).push(packed, true);
    return page.subarray(0, end);
  },
};

/** A small Buffer is a view of a pool, and its `slice` does not copy as the decoder expects. */
function ownCopy(bytes: Buffer): Uint8Array {
  return new Uint8Array(bytes);
}
