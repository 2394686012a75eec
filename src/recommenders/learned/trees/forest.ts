import type { FeatureTable } from "./examples.ts";

export const DEPTH = 6;
/** A tree is complete: node 1 is its root, and node n has the children 2n and 2n + 1. */
export const NODES = 2 << DEPTH;
export const FIRST_LEAF = 1 << DEPTH;

/** Regression trees whose outputs are added to a guess. Node n of tree t is at `t * NODES + n`. */
export interface Forest {
  /** An item goes to the second child if this feature is above the threshold. */
  readonly features: Uint8Array;
  /** Infinite where a node does not split. */
  readonly thresholds: Float32Array;
  /** The tree's output for items that get this far and no further. */
  readonly outputs: Float32Array;
  /** By feature: how far its splits lowered the loss in training. */
  readonly gains: Float64Array;
}

export function scoreItems(forest: Forest, { size, values }: FeatureTable): Float64Array {
  const { features, thresholds, outputs } = forest;
  const scores = new Float64Array(values.subarray(0, size));
  const nodes = new Int32Array(size);
  for (let tree = 0; tree < outputs.length; tree += NODES) {
    nodes.fill(1);
    // All items take each step together and without a branch, so the processor overlaps them.
    for (let level = 0; level < DEPTH; level++) {
      for (let item = 0; item < size; item++) {
        const node = tree + nodes[item];
        nodes[item] = 2 * nodes[item] + +(values[features[node] * size + item] > thresholds[node]);
      }
    }
    for (let item = 0; item < size; item++) scores[item] += outputs[tree + nodes[item]];
  }
  return scores;
}

/**
 * By feature, what it adds to an item's score: each step down a tree changes the output, and the
 * change is credited to the feature that decided the step. The roots' outputs are 0, so the
 * contributions add up to the score.
 */
export function contributions(forest: Forest, table: FeatureTable, item: number): Float64Array {
  const { features, thresholds, outputs, gains } = forest;
  const credits = new Float64Array(gains.length);
  credits[0] = table.values[item];
  for (let tree = 0; tree < outputs.length; tree += NODES) {
    for (let node = 1; node < FIRST_LEAF;) {
      const feature = features[tree + node];
      const child =
        2 * node + +(table.values[feature * table.size + item] > thresholds[tree + node]);
      credits[feature] += outputs[tree + child] - outputs[tree + node];
      node = child;
    }
  }
  return credits;
}
