/** One column for each feature, laid end to end: feature f of item i is `values[f * size + i]`. */
export interface FeatureTable {
  readonly size: number;
  readonly values: Float32Array;
}

/** A list to be ranked, and its right answer. */
export interface Example extends FeatureTable {
  /** By item: 1 if it belongs at the top. */
  readonly isRelevant: Uint8Array;
  /** How many items are relevant, counting those that are missing from the list. */
  readonly relevantCount: number;
}

/** Where each example's items start, once all items are numbered as rows of one table. */
export function firstRows(examples: readonly Example[]): Int32Array {
  const offsets = new Int32Array(examples.length + 1);
  examples.forEach(({ size }, index) => (offsets[index + 1] = offsets[index] + size));
  return offsets;
}
