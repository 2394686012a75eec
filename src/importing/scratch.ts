import { createWriteStream } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { namingFullDisk } from "../store/outage.ts";
import { newScratchFolder } from "./abandoned-scratch.ts";

/** A private folder for one import. Files are numbered, so no name from outside decides a path. */
export class Scratch {
  /** It is made when the first file is saved. */
  readonly folder: string;
  private made: Promise<void> | undefined;
  private fileCount = 0;
  private readonly cleanUps: (() => void)[] = [];
  private readonly signal: AbortSignal | undefined;

  constructor(signal?: AbortSignal, folder: string = newScratchFolder()) {
    this.folder = folder;
    this.signal = signal;
  }

  /** Writes the bytes to a new file and returns its path. */
  async save(bytes: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<string> {
    try {
      await (this.made ??= mkdir(this.folder, { mode: 0o700 }));
      const path = join(this.folder, String(++this.fileCount));
      await pipeline(bytes, createWriteStream(path), { signal: this.signal });
      return path;
    } catch (error) {
      this.signal?.throwIfAborted();
      throw namingFullDisk("the temporary folder (TMPDIR)", error);
    }
  }

  onRemove(cleanUp: () => void): void {
    this.cleanUps.push(cleanUp);
  }

  async remove(): Promise<void> {
    for (const cleanUp of this.cleanUps) cleanUp();
    await this.made?.catch(() => {});
    await rm(this.folder, { recursive: true, force: true });
  }
}
