import type { Caller } from "../workers.ts";

/** Works on all items at once, and reports their mean progress, with the name of the latest step. */
export function together<Item, Output, Context extends Caller>(
  items: readonly Item[],
  context: Context,
  work: (item: Item, context: Context, index: number) => Promise<Output>,
): Promise<Output[]> {
  const shares = items.map(() => 0);
  return Promise.all(
    items.map(async (item, index) => {
      const progress = (step: string, share: number): void => {
        shares[index] = Math.max(shares[index], share);
        context.progress(step, shares.reduce((sum, part) => sum + part) / items.length);
      };
      const output = await work(item, { ...context, progress }, index);
      shares[index] = 1;
      return output;
    }),
  );
}

/** Works on one item after another, each of which is an equal share of the progress. */
export async function inTurn<Item, Output, Context extends Caller>(
  items: readonly Item[],
  context: Context,
  work: (item: Item, context: Context) => Promise<Output>,
): Promise<Output[]> {
  const outputs: Output[] = [];
  for (const [done, item] of items.entries()) {
    outputs.push(
      await work(item, withProgressRange(context, done / items.length, (done + 1) / items.length)),
    );
  }
  return outputs;
}

/** The context for one step, whose progress from 0 to 1 is reported as that from `start` to `end`. */
export function withProgressRange<Context extends Caller>(
  context: Context,
  start: number,
  end: number,
): Context {
  const progress = (step: string, share: number): void =>
    context.progress(step, start + share * (end - start));
  return { ...context, progress };
}
