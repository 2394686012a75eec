import { buffer } from "node:stream/consumers";
import { crc32, deflateRawSync } from "node:zlib";
import { pack } from "tar-stream";

export function tarOf(files) {
  const archive = pack();
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, content);
  archive.finalize();
  return buffer(archive);
}

/** Written by hand, since zip libraries refuse the names that some tests need. */
export function zipOf(files) {
  const integers = (...fields) =>
    Buffer.concat(
      fields.map(([value, size]) => Buffer.from(Uint32Array.of(value).buffer, 0, size)),
    );
  const [entries, directory] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(bytes, { level: 1 });
    const header = integers(
      [20, 2],
      [0x800, 2],
      [8, 2],
      [0, 4],
      [crc32(bytes), 4],
      [packed.length, 4],
      [bytes.length, 4],
      [name.length, 4],
    );
    directory.push(
      Buffer.from("PK\x01\x02\x14\0"),
      header,
      Buffer.alloc(10),
      integers([offset, 4]),
      name,
    );
    entries.push(Buffer.concat([Buffer.from("PK\x03\x04"), header, name, packed]));
    offset += entries.at(-1).length;
  }
  const count = [entries.length, 2];
  const end = integers(
    [0, 4],
    count,
    count,
    [Buffer.concat(directory).length, 4],
    [offset, 4],
    [0, 2],
  );
  return Buffer.concat([...entries, ...directory, Buffer.from("PK\x05\x06"), end]);
}
