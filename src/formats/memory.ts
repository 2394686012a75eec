import { totalmem } from "node:os";
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { tooLarge } from "./reading/source-file.ts";

/** The memory of the machine, or of the container that the process runs in. */
export const MACHINE_BYTES = Math.min(totalmem(), process.constrainedMemory() || Infinity);

/** V8 ends the process once collections keep leaving its heap four fifths full. */
const HEAP_SHARE = 0.6;
/** The rest is for PostgreSQL, and for a table of names that doubles between two checks. */
const MACHINE_SHARE = 0.7;
/** Until this much more is in use, the excess may be garbage that is not worth a collection. */
const SLACK = 1.1;

export function collectGarbage(): void {
  setFlagsFromString("--expose-gc");
  (runInNewContext("gc") as () => void)();
}

/**
 * Ends the import while it still can: running out of memory would end the process, which may be a
 * server. `moreHeap` is the bytes that the next step takes in one go.
 */
export function requireMemory(file: { path: string }, place?: string, moreHeap: number = 0): void {
  if (!shortage(moreHeap, SLACK)) return;
  collectGarbage();
  const problem = shortage(moreHeap, 1);
  if (problem) throw tooLarge(file, problem, place);
}

function shortage(moreHeap: number, slack: number): string | undefined {
  const { used_heap_size: heap, heap_size_limit: heapLimit } = getHeapStatistics();
  const lack = (used: number, allowed: number, what: string, fix: string): string | undefined => {
    if (used + moreHeap <= slack * allowed) return undefined;
    const sizes = `${megabytes(used + moreHeap)} of ${what}, and may take ${megabytes(allowed)}`;
    return `the import needs at least ${sizes}. Import the rows in several parts, or ${fix}.`;
  };
  return (
    lack(heap, HEAP_SHARE * heapLimit, "heap", "raise NODE_OPTIONS=--max-old-space-size") ??
    lack(process.memoryUsage.rss(), MACHINE_SHARE * MACHINE_BYTES, "memory", "use a larger machine")
  );
}

function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / 2 ** 20).toLocaleString("en")} MB`;
}
