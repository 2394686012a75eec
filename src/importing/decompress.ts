import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";

/** Turns packed bytes into unpacked ones, telling `count` of each piece before holding it. */
export type Decompress = (
  packed: AsyncIterable<Buffer>,
  count: (unpackedBytes: number) => void,
) => AsyncIterable<Buffer>;

/** Chunks are small, since PostgreSQL gets no further statement while one is being parsed. */
export const CHUNK_BYTES = 32 * 1024;

export const gunzip: Decompress = async function* (packed, count) {
  // Errors reach the loop below, since the pipeline destroys its last stream with them.
  const unpacked = pipeline(packed, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  for await (const chunk of unpacked as AsyncIterable<Buffer>) {
    count(chunk.length);
    yield chunk;
  }
};

/** The library's stream works synchronously and ignores backpressure, so it is driven by hand. */
export const bunzip2: Decompress = async function* (packed, count) {
  const { default: unbzip2 } = await import("unbzip2-stream");
  const stream = unbzip2();
  const blocks: Buffer[] = [];
  let failure: unknown;
  stream.on("error", (error) => (failure ??= error));
  stream.on("data", (block: Buffer) => {
    count(block.length);
    blocks.push(block);
  });
  function* ready(): Generator<Buffer> {
    if (failure) throw failure;
    for (const block of blocks.splice(0)) {
      for (let start = 0; start < block.length; start += CHUNK_BYTES) {
        yield block.subarray(start, start + CHUNK_BYTES);
      }
    }
  }
  for await (const chunk of packed) {
    stream.write(chunk);
    yield* ready();
  }
  stream.end();
  yield* ready();
};
