import { createReadStream } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, posix } from "node:path";
import { FolkscopeError } from "../basics/errors.ts";
import { badFile, type SourceFile } from "../formats/reading/source-file.ts";
import { Expansion } from "./expansion.ts";
import { MAX_FILES } from "./limits.ts";
import type { Scratch } from "./scratch.ts";
import { fileOnDisk, unpack } from "./unpack.ts";

/** A path on this machine, an upload that was saved under another name, or a file's whole text. */
export type Input =
  | string
  | { readonly name: string; readonly location: string }
  | { readonly name: string; readonly text: string };

export interface FoundFile {
  readonly file: SourceFile;
  /** The files of one download share a folder. */
  readonly folder: string;
  /** Whether the user pointed at this very file, and not at a folder or archive with others. */
  readonly isNamed: boolean;
  /** Whether further files may be looked for in its folder on disk. */
  readonly isLocal: boolean;
}

/** What operating systems and tools leave behind, such as `.DS_Store` and `__MACOSX`. */
const HIDDEN = /(?:^|\/)(?:\.[^./]|__MACOSX(?:\/|$))/;

/** Every file in the inputs, unpacked. Those of a folder or archive come in code point order. */
export async function findFiles(inputs: readonly Input[], scratch: Scratch): Promise<FoundFile[]> {
  if (inputs.length === 0)
    throw new FolkscopeError("BAD_USER_INPUT", "There is no file to import.");
  const found: FoundFile[] = [];
  for (const input of inputs) {
    const name = typeof input === "string" ? input : input.name;
    const location = await locationOf(input, scratch);
    const files: SourceFile[] = [];
    for await (const file of filesAt(name.replace(/(?<=.)\/+$/, ""), location, scratch, [])) {
      if (found.length + files.push(file) > MAX_FILES) {
        const message = `An import may have ${MAX_FILES.toLocaleString("en")} files, and ${name} has more.`;
        throw new FolkscopeError("LIMIT_EXCEEDED", message);
      }
    }
    const visible = files.filter(({ path }) => !HIDDEN.test(path.slice(name.length)));
    if (visible.length === 0) throw badFile({ path: name }, "there are no files in it.");
    visible.sort((left, right) => Buffer.compare(Buffer.from(left.path), Buffer.from(right.path)));
    for (const file of visible) {
      const isLocal = typeof input === "string" && file.path === name;
      found.push({
        file,
        folder: posix.normalize(posix.dirname(file.path)),
        isNamed: visible.length === 1,
        isLocal,
      });
    }
  }
  return found;
}

/** The file of this name beside `main`: among those found, or else on disk, compressed or not. */
export async function findCompanion(
  main: FoundFile,
  name: string,
  found: readonly FoundFile[],
  scratch: Scratch,
): Promise<FoundFile | undefined> {
  const hasName = ({ file }: FoundFile): boolean => file.name.toLowerCase() === name.toLowerCase();
  if (hasName(main)) return undefined;
  const listed = found.find((other) => other.folder === main.folder && hasName(other));
  if (listed || !main.isLocal) return listed;
  for (const suffix of ["", ".gz", ".bz2"]) {
    const path = join(dirname(main.file.path), basename(name) + suffix);
    const stats = await stat(path).catch(() => undefined);
    if (stats?.isFile()) return (await findFiles([path], scratch))[0];
  }
  return undefined;
}

async function locationOf(input: Input, scratch: Scratch): Promise<string> {
  if (typeof input === "string") return input;
  // The byte order mark settles the encoding, whatever the format's own would be.
  const marked = (text: string): Buffer => Buffer.from(text.replace(/^\uFEFF?/, "\uFEFF"));
  return "location" in input ? input.location : scratch.save([marked(input.text)]);
}

async function* filesAt(
  path: string,
  location: string,
  scratch: Scratch,
  enclosing: readonly string[],
): AsyncGenerator<SourceFile> {
  const unreadable = (error: NodeJS.ErrnoException): never => {
    const isMissing = error.code === "ENOENT";
    throw badFile({ path }, isMissing ? "there is no such file or folder." : `${error.message}.`);
  };
  const stats = await stat(location).catch(unreadable);
  if (stats.isFile()) {
    const expansion = new Expansion({ path, size: stats.size });
    yield* unpack(fileOnDisk(path, location, stats.size), { scratch, expansion });
  } else if (stats.isDirectory()) {
    // A symbolic link may lead back to a folder that is being read.
    const folder = await realpath(location);
    if (enclosing.includes(folder)) return;
    for (const name of await readdir(location).catch(unreadable)) {
      if (HIDDEN.test(name)) continue;
      yield* filesAt(`${path}/${name}`, join(location, name), scratch, [...enclosing, folder]);
    }
  } else if (enclosing.length === 0) {
    // A pipe can be read only once, and detection reads ahead.
    yield* filesAt(path, await scratch.save(createReadStream(location)), scratch, []);
  }
}
