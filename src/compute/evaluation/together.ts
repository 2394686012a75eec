import type { Caller } from "../workers.ts";

/** Works on all items at once, and reports their mean progress under the step that last spoke. */
export function together<Item, Output>(
  items: readonly Item[],
  { signal, progress }: Caller,
  work: (item: Item, index: number, caller: Caller) => Promise<Output>,
): Promise<Output[]> {
  const shares = items.map(() => 0);
  return Promise.all(
    items.map(async (item, index) => {
      const output = await work(item, index, {
        signal,
        progress(step, share) {
          shares[index] = Math.max(shares[index], share);
          progress(step, shares.reduce((sum, part) => sum + part) / items.length);
        },
      });
      shares[index] = 1;
      return output;
    }),
  );
}
