import { existsSync } from "node:fs";
import { open, rename, rm, type FileHandle } from "node:fs/promises";
import type { Writable } from "node:stream";
import { FolkscopeError } from "../basics/errors.ts";
import { namingFullDisk } from "../store/outage.ts";

/** Writes a new file that gets its name only once it is whole and on disk. */
export async function writeWholeFile<T>(
  path: string,
  write: (destination: Writable) => Promise<T>,
): Promise<T> {
  if (existsSync(path))
    throw new FolkscopeError(
      "CONFLICT",
      `${path} exists already. Remove it, or name another file.`,
    );
  const partial = `${path}.${process.pid}.partial`;
  let file: FileHandle | undefined;
  try {
    file = await open(partial, "wx", 0o600);
    const result = await write(file.createWriteStream({ flush: true }));
    await rename(partial, path);
    return result;
  } catch (error) {
    throw namingFullDisk(path, error);
  } finally {
    await file?.close();
    await rm(partial, { force: true });
  }
}
