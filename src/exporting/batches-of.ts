import { setImmediate } from "node:timers/promises";
import type { Caller } from "../compute/workers.ts";

const BATCH_SIZE = 1000;

/**
 * What `make` gives for each batch of the positions up to `count`. Between batches other requests
 * get their turn, and the caller hears of the progress or cancels.
 */
export async function* batchesOf<Batch>(
  count: number,
  { signal, progress }: Caller,
  make: (positions: number[]) => Batch | Promise<Batch>,
): AsyncGenerator<Batch> {
  for (let start = 0; start < count; start += BATCH_SIZE) {
    await setImmediate();
    signal.throwIfAborted();
    progress("Exporting", start / count);
    const length = Math.min(BATCH_SIZE, count - start);
    yield await make(Array.from({ length }, (_, index) => start + index));
  }
}
