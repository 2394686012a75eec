import type { Random } from "../../../basics/random.ts";
import { BINS } from "./binned-rows.ts";
import type { BinnedFeatures } from "./bins.ts";
import { DEPTH, NODES } from "./forest.ts";
import type { RowSample } from "./sample-rows.ts";

/** A node tries only every so many thresholds, from a random first one, which smooths the forest. */
const THRESHOLD_STRIDE = 16;
/** Added to each node's curvature, to hold back nodes with little evidence. */
const SHRINKAGE = 8;
/** Anything less is rounding error. */
const LEAST_GAIN = 1e-9;

/** By node, as in a `Forest`. A row goes to the second child if its bin is above `lastBins`. */
export interface Tree {
  readonly features: Uint8Array;
  readonly lastBins: Uint8Array;
  readonly outputs: Float64Array;
  readonly gains: Float64Array;
}

/**
 * A tree of Newton steps for the sample's gradients, grown level by level on the given features.
 * Afterwards `rows.nodes` holds each row's leaf.
 */
export function growTree(
  { rows, edges }: BinnedFeatures,
  sample: RowSample,
  features: readonly number[],
  random: Random,
): Tree {
  const tree: Tree = {
    features: new Uint8Array(NODES),
    lastBins: new Uint8Array(NODES).fill(BINS - 1),
    outputs: new Float64Array(NODES),
    gains: new Float64Array(NODES),
  };
  rows.startTree(sample, features);
  for (let level = 0; level < DEPTH; level++) {
    const [first, end] = [1 << level, 2 << level];
    for (let node = first; node < end; node++) {
      tree.outputs.fill(tree.outputs[node], 2 * node, 2 * node + 2);
    }
    rows.startLevel(first, sample);
    features.forEach((feature, slot) => {
      const histograms = rows.histogramsOf(slot);
      const thresholds = edges[feature].indexOf(Infinity) - 1;
      for (let node = first; node < end; node++) {
        const firstBin = random.below(Math.min(THRESHOLD_STRIDE, thresholds));
        trySplits(tree, node, feature, histograms, firstBin);
      }
    });
    for (let node = first; node < end; node++) {
      rows.split(node, tree.features[node], tree.lastBins[node]);
    }
  }
  return tree;
}

/** Splits the node on this feature, if that gains more than the split that it has. */
function trySplits(
  tree: Tree,
  node: number,
  feature: number,
  histograms: Float64Array,
  firstBin: number,
): void {
  const start = node * BINS * 2;
  let pull = 0;
  let curvature = 0;
  for (let cell = start; cell < start + BINS * 2; cell += 2) {
    pull += histograms[cell];
    curvature += histograms[cell + 1];
  }
  const unsplit = (pull * pull) / (curvature + SHRINKAGE);
  let lowPull = 0;
  let lowCurvature = 0;
  for (let bin = 0; bin < BINS - 1; bin++) {
    lowPull += histograms[start + 2 * bin];
    lowCurvature += histograms[start + 2 * bin + 1];
    if (bin % THRESHOLD_STRIDE !== firstBin) continue;
    const low = lowPull / (lowCurvature + SHRINKAGE);
    const high = (pull - lowPull) / (curvature - lowCurvature + SHRINKAGE);
    const gain = low * lowPull + high * (pull - lowPull) - unsplit;
    if (gain <= tree.gains[node] + LEAST_GAIN) continue;
    tree.gains[node] = gain;
    tree.features[node] = feature;
    tree.lastBins[node] = bin;
    tree.outputs[2 * node] = low;
    tree.outputs[2 * node + 1] = high;
  }
}
