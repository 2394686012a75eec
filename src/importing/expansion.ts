import { tooLarge } from "../formats/reading/source-file.ts";
import { FREE_EXPANSION_BYTES, MAX_EXPANSION } from "./limits.ts";

/** Keeps what one file on disk unpacks to within the limit, however deeply it is packed. */
export class Expansion {
  private readonly archive: { path: string; size: number };
  private readonly unpackedBytes = new Map<object, number>();
  private total = 0;

  constructor(archive: { path: string; size: number }) {
    this.archive = archive;
  }

  /**
   * Notes that a part of the archive has turned `packed` bytes into `unpacked`. Each part counts
   * once.
   */
  check(part: object, packed: number, unpacked: number): void {
    const more = Math.max(0, unpacked - (this.unpackedBytes.get(part) ?? 0));
    this.unpackedBytes.set(part, (this.unpackedBytes.get(part) ?? 0) + more);
    this.total += more;
    if (unpacked > allowance(packed) || this.total > allowance(this.archive.size)) {
      const problem = `it unpacks to more than ${MAX_EXPANSION} times its size, which is the limit.`;
      throw tooLarge(this.archive, `${problem} If you trust it, unpack it and import the result.`);
    }
  }
}

function allowance(packed: number): number {
  return FREE_EXPANSION_BYTES + MAX_EXPANSION * packed;
}
