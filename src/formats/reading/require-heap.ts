import { getHeapStatistics } from "node:v8";
import { tooLarge } from "./source-file.ts";

/** The rest is for what the import holds already, and for the collector to work in. */
const HEAP_SHARE = 0.6;

/**
 * Refuses a step that takes more of the heap in one go than there can be. A thread whose heap fills
 * bit by bit ends alone, but one huge allocation can end the whole process.
 */
export function requireHeap(file: { path: string }, place: string, bytes: number): void {
  const allowed = HEAP_SHARE * getHeapStatistics().heap_size_limit;
  if (bytes <= allowed) return;
  const problem =
    `the import needs at least ${megabytes(bytes)} of heap, and may take ${megabytes(allowed)}. ` +
    "Import the rows in several parts, or raise NODE_OPTIONS=--max-old-space-size.";
  throw tooLarge(file, problem, place);
}

function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / 2 ** 20).toLocaleString("en")} MB`;
}
