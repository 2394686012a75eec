import { BINS, type BinnedFeatures } from "./bins.ts";
import { DEPTH, FIRST_LEAF, NODES } from "./forest.ts";
import type { RowSample } from "./sample-rows.ts";

/** By node, as in a `Forest`. A row goes to the second child if its bin is above `lastBins`. */
export interface Tree {
  readonly features: Uint8Array;
  readonly lastBins: Uint8Array;
  readonly outputs: Float64Array;
  readonly gains: Float64Array;
}

/**
 * The tree of Newton steps that best fits the sample's gradients, split only on the given features.
 * `shrinkage` is added to each node's curvature, which holds back nodes with little evidence.
 */
export function growTree(
  { bins, rowCount }: BinnedFeatures,
  sample: RowSample,
  features: readonly number[],
  shrinkage: number,
): Tree {
  const tree: Tree = {
    features: new Uint8Array(NODES),
    lastBins: new Uint8Array(NODES).fill(BINS - 1),
    outputs: new Float64Array(NODES),
    gains: new Float64Array(NODES),
  };
  const { rows } = sample;
  const columns = new Map(
    features.map((feature) => [feature, gather(bins, feature * rowCount, rows)]),
  );
  const nodes = new Int32Array(rows.length).fill(1);
  const histograms = new Float64Array(FIRST_LEAF * BINS * 2);
  for (let level = 0; level < DEPTH; level++) {
    const [first, end] = [1 << level, 2 << level];
    for (let node = first; node < end; node++) {
      tree.outputs.fill(tree.outputs[node], 2 * node, 2 * node + 2);
    }
    for (const [feature, column] of columns) {
      histograms.fill(0, first * BINS * 2, end * BINS * 2);
      count(histograms, column, nodes, sample);
      for (let node = first; node < end; node++)
        trySplits(tree, node, feature, histograms, shrinkage);
    }
    descend(tree, nodes, bins, rowCount, rows);
  }
  return tree;
}

function gather(bins: Uint8Array, start: number, rows: Int32Array): Uint8Array {
  const column = new Uint8Array(rows.length);
  for (let index = 0; index < rows.length; index++) column[index] = bins[start + rows[index]];
  return column;
}

/** Sums the pull and the curvature, side by side, for each node and bin. */
function count(
  histograms: Float64Array,
  column: Uint8Array,
  nodes: Int32Array,
  sample: RowSample,
): void {
  const { pull, curvature } = sample;
  for (let index = 0; index < column.length; index++) {
    const cell = (nodes[index] * BINS + column[index]) * 2;
    histograms[cell] += pull[index];
    histograms[cell + 1] += curvature[index];
  }
}

/** Splits the node on this feature, if that gains more than the split that it has. */
function trySplits(
  tree: Tree,
  node: number,
  feature: number,
  histograms: Float64Array,
  shrinkage: number,
): void {
  const start = node * BINS * 2;
  let pull = 0;
  let curvature = 0;
  for (let cell = start; cell < start + BINS * 2; cell += 2) {
    pull += histograms[cell];
    curvature += histograms[cell + 1];
  }
  const unsplit = (pull * pull) / (curvature + shrinkage);
  let lowPull = 0;
  let lowCurvature = 0;
  for (let bin = 0; bin < BINS - 1; bin++) {
    lowPull += histograms[start + 2 * bin];
    lowCurvature += histograms[start + 2 * bin + 1];
    const low = lowPull / (lowCurvature + shrinkage);
    const high = (pull - lowPull) / (curvature - lowCurvature + shrinkage);
    const gain = low * lowPull + high * (pull - lowPull) - unsplit;
    if (gain <= tree.gains[node] + 1e-9) continue;
    tree.gains[node] = gain;
    tree.features[node] = feature;
    tree.lastBins[node] = bin;
    tree.outputs[2 * node] = low;
    tree.outputs[2 * node + 1] = high;
  }
}

function descend(
  tree: Tree,
  nodes: Int32Array,
  bins: Uint8Array,
  rowCount: number,
  rows: Int32Array,
): void {
  const { features, lastBins } = tree;
  for (let index = 0; index < rows.length; index++) {
    const node = nodes[index];
    nodes[index] = 2 * node + +(bins[features[node] * rowCount + rows[index]] > lastBins[node]);
  }
}
