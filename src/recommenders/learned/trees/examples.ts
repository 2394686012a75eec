/**
 * One column for each feature, laid end to end: feature f of item i is `values[f * size + i]`.
 * Feature 0 is a first guess at the score, which the trees correct.
 */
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
