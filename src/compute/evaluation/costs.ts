import { collectGarbage } from "../memory/collect-garbage.ts";

/** Seconds on a clock that all threads share. */
export function now(): number {
  return Number(process.hrtime.bigint()) / 1e9;
}

/**
 * Measures the memory that some work takes on this thread: the largest growth of its arrays that was
 * sampled, plus the objects that it still holds at the end. It collects garbage first, since freeing
 * that of earlier work would hide the growth.
 */
export class MemoryWatch {
  private readonly objectsAtStart: number;
  private leastArrays = Infinity;
  private arrayGrowth = 0;

  constructor() {
    // The second collection waits for the arrays that the first frees in the background.
    collectGarbage();
    collectGarbage();
    this.objectsAtStart = process.memoryUsage().heapUsed;
    this.sample();
  }

  sample(): void {
    // Shared arrays count only in `arrayBuffers`, and WebAssembly memory only in `external`.
    const { arrayBuffers, external } = process.memoryUsage();
    const arrays = Math.max(arrayBuffers, external);
    this.leastArrays = Math.min(this.leastArrays, arrays);
    this.arrayGrowth = Math.max(this.arrayGrowth, arrays - this.leastArrays);
  }

  bytes(): number {
    this.sample();
    collectGarbage();
    return this.arrayGrowth + Math.max(0, process.memoryUsage().heapUsed - this.objectsAtStart);
  }
}
