import { posix } from "node:path";
import { FolkscopeError } from "../../basics/errors.ts";

/** A file's unpacked bytes, wherever they lie. They can be read more than once. */
export interface SourceFile {
  /** What messages call it, such as `download.zip/data/tags.csv.gz`. */
  readonly path: string;
  /** Its own name with no compression suffix, such as `tags.csv`. */
  readonly name: string;
  bytes(onProgress?: (share: number) => void): AsyncIterable<Buffer>;
  /** A place on disk that holds exactly these bytes, for formats that are not read in order. */
  onDisk(): Promise<string>;
}

/** Pocket, Spark and DuckDB cut one table into files with names such as `part-00000.csv`. */
export function isPart(file: SourceFile): boolean {
  return /^(?:part|data)[-_.]\d/.test(file.name);
}

/** The file's name without its extension. A part goes by the name of its folder or archive. */
export function stemOf(file: SourceFile): string {
  const folders = isPart(file) ? file.path.split("/").slice(0, -1) : [];
  return posix.parse(folders.findLast((name) => !/=|^\.*$/.test(name)) ?? file.name).name;
}

export async function firstBytes(file: SourceFile, count: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of file.bytes()) {
    chunks.push(chunk);
    length += chunk.length;
    if (length >= count) break;
  }
  return Buffer.concat(chunks, Math.min(length, count));
}

/** `place` is where in the file the problem lies, such as "line 7". */
export function badFile(file: { path: string }, problem: string, place?: string): FolkscopeError {
  return new FolkscopeError("BAD_FILE", `${file.path}${place ? `, ${place}` : ""}: ${problem}`);
}

export function tooLarge(file: { path: string }, problem: string, place?: string): FolkscopeError {
  return new FolkscopeError("LIMIT_EXCEEDED", badFile(file, problem, place).message);
}
