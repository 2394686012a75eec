import { createReadStream } from "node:fs";
import { posix } from "node:path";
import { pipeline } from "node:stream";
import { crc32 } from "node:zlib";
import { FolkscopeError } from "../basics/errors.ts";
import { badFile, firstBytes, tooLarge, type SourceFile } from "../formats/reading/source-file.ts";
import { bunzip2, CHUNK_BYTES, gunzip, type Decompress } from "./decompress.ts";
import type { Expansion } from "./expansion.ts";
import { MAX_NESTING } from "./limits.ts";
import type { Scratch } from "./scratch.ts";
import { isSystemError } from "./system-error.ts";

/** A zip's compression methods. Windows uses Deflate64 for large files. */
const [STORED, DEFLATE, DEFLATE64] = [0, 8, 9];

export interface Unpacking {
  readonly scratch: Scratch;
  readonly expansion: Expansion;
}

export function fileOnDisk(path: string, location: string, size: number): SourceFile {
  return {
    path,
    name: posix.basename(path),
    onDisk: async () => location,
    async *bytes(onProgress) {
      const stream = createReadStream(location, { highWaterMark: CHUNK_BYTES });
      try {
        for await (const chunk of stream as AsyncIterable<Buffer>) {
          onProgress?.(Math.min(1, stream.bytesRead / size));
          yield chunk;
        }
      } catch (error) {
        if (!isSystemError(error)) throw error;
        throw badFile({ path }, `it cannot be read: ${error.message}.`);
      }
    },
  };
}

/**
 * The file itself, or the files in it if its first bytes show that it is packed. The library for each
 * kind of archive is loaded on demand, to keep the start of other imports quick.
 */
export async function* unpack(
  file: SourceFile,
  unpacking: Unpacking,
  depth: number = 0,
): AsyncGenerator<SourceFile, void, void> {
  const inside = contentsOf(file, (await firstBytes(file, 265)).toString("latin1"), unpacking);
  if (!inside) return yield file;
  if (depth === MAX_NESTING) throw tooLarge(file, `archives may be nested ${MAX_NESTING} deep.`);
  for await (const entry of inside) yield* unpack(entry, unpacking, depth + 1);
}

function contentsOf(
  file: SourceFile,
  head: string,
  unpacking: Unpacking,
): AsyncIterable<SourceFile> | SourceFile[] | undefined {
  if (head.startsWith("\x1f\x8b")) return [decompressed(file, gunzip, unpacking)];
  if (/^BZh[1-9](?:1AY&SY|.rE8P)/s.test(head)) return [decompressed(file, bunzip2, unpacking)];
  if (head.startsWith("PK\x03\x04")) return blamed(file, zipEntries(file, unpacking));
  if (head.startsWith("ustar", 257) && head.includes("\0"))
    return blamed(file, tarEntries(file, unpacking));
  return undefined;
}

function decompressed(file: SourceFile, decompress: Decompress, unpacking: Unpacking): SourceFile {
  const name = file.name.replace(/\.(?:gz|bz2)$/i, "");
  return streamed(file.path, name, unpacking, (onProgress) => {
    let [packed, unpacked] = [0, 0];
    async function* counted(): AsyncGenerator<Buffer> {
      for await (const chunk of file.bytes(onProgress)) {
        packed += chunk.length;
        yield chunk;
      }
    }
    return decompress(counted(), (bytes) =>
      unpacking.expansion.check(file, packed, (unpacked += bytes)),
    );
  });
}

async function* zipEntries(file: SourceFile, unpacking: Unpacking): AsyncGenerator<SourceFile> {
  const { default: yauzl } = await import("yauzl");
  const zip = await yauzl.openPromise(await file.onDisk(), {
    autoClose: false,
    decodeStrings: false,
  });
  unpacking.scratch.onRemove(() => zip.close());
  for await (const entry of zip.eachEntry()) {
    const { generalPurposeBitFlag, fileNameRaw, extraFields, compressedSize, uncompressedSize } =
      entry;
    // The library would refuse a name such as "../x", which here is only ever shown.
    const fileName = yauzl.getFileNameLowLevel(
      generalPurposeBitFlag,
      fileNameRaw,
      extraFields,
      false,
    );
    if (fileName.endsWith("/")) continue;
    // The library stops an entry that is longer than it claims, but leaves its checksum to us.
    unpacking.expansion.check(entry, compressedSize, uncompressedSize);
    const path = `${file.path}/${fileName}`;
    if (entry.isEncrypted()) throw badFile({ path }, "it is encrypted. Unpack it first.");
    if (![STORED, DEFLATE].includes(entry.compressionMethod)) {
      const method = entry.compressionMethod === DEFLATE64 ? "Deflate64" : "an unusual method";
      throw badFile({ path }, `it is packed with ${method}, which is not read. Unpack it first.`);
    }
    yield streamed(path, posix.basename(fileName), unpacking, async function* (onProgress) {
      let [checksum, read] = [0, 0];
      for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
        checksum = crc32(chunk, checksum);
        onProgress?.((read += chunk.length) / uncompressedSize);
        yield chunk;
      }
      if (checksum !== entry.crc32) throw new Error("wrong checksum");
    });
  }
}

/** A tar archive can only be read from start to end, so its files are set down on disk. */
async function* tarEntries(file: SourceFile, { scratch }: Unpacking): AsyncGenerator<SourceFile> {
  const { extract } = await import("tar-stream");
  const archive = extract();
  pipeline(file.bytes(), archive as unknown as NodeJS.WritableStream, () => {});
  for await (const entry of archive) {
    const { name, size, type } = entry.header;
    if (type !== "file") entry.resume();
    else {
      const location = await scratch.save(entry as AsyncIterable<Buffer>);
      yield fileOnDisk(`${file.path}/${name.replace(/^\.?\//, "")}`, location, size);
    }
  }
}

function streamed(
  path: string,
  name: string,
  { scratch }: Unpacking,
  read: SourceFile["bytes"],
): SourceFile {
  const bytes: SourceFile["bytes"] = (onProgress) => blamed({ path }, read(onProgress));
  let saved: Promise<string> | undefined;
  return { path, name, bytes, onDisk: () => (saved ??= scratch.save(bytes())) };
}

/** Turns a library's complaint into a message that names the file. */
async function* blamed<Item>(
  file: { path: string },
  items: AsyncIterable<Item>,
): AsyncGenerator<Item> {
  try {
    yield* items;
  } catch (error) {
    if (error instanceof FolkscopeError || isSystemError(error)) throw error;
    throw badFile(file, `the archive is cut off or damaged (${(error as Error).message}).`);
  }
}
