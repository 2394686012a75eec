import DataLoader from "dataloader";
import type { Dataset } from "../../store/datasets.ts";
import type { Context } from "../context.ts";
import { perOperation } from "../per-operation.ts";

/**
 * A statement or a task gives at most about this many rows, so an answer is stopped before it is
 * far too large.
 */
export const ROWS_PER_BATCH = 10_000;

const loadersOf = perOperation(() => new Map<string, unknown>());

/** The operation's one loader of this name for this version of a data set. */
export function loaderFor<Key, Value>(
  context: Context,
  dataset: Dataset,
  name: string,
  loadBatch: DataLoader.BatchLoadFn<Key, Value>,
  options?: DataLoader.Options<Key, Value>,
): DataLoader<Key, Value> {
  const loaders = loadersOf(context);
  const key = `${dataset.id}@${dataset.version} ${name}`;
  if (!loaders.has(key)) loaders.set(key, new DataLoader(loadBatch, options));
  return loaders.get(key) as DataLoader<Key, Value>;
}
