import { collectGarbage } from "../memory/collect-garbage.ts";

/**
 * How much memory some work takes on this thread: the most that its arrays grew by when sampled,
 * and the objects that it still holds at the end. Earlier work's garbage would hide both.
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
    // Shared arrays count only in the first of these, and WebAssembly memory only in the second.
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
