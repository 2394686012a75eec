import { ignoreProgress, type Progress } from "../../../basics/progress.ts";
import type { Random } from "../../../basics/random.ts";
import { shared } from "../../../basics/shared-arrays.ts";
import { binFeatures, type BinnedFeatures } from "./bins.ts";
import type { Example } from "./examples.ts";
import { DEPTH, NODES, type Forest } from "./forest.ts";
import { growTree, type Tree } from "./grow-tree.ts";
import { RankingLoss } from "./loss.ts";
import { sampleRows } from "./sample-rows.ts";

const MAX_TREES = 300;
/** Few examples bear few trees: more would learn their accidents. */
const EXAMPLES_PER_TREE = 10;
const LEARNING_RATE = 0.06;
/** How many features, drawn at random, each tree may split on. */
const FEATURES_PER_TREE = 16;

/** Gradient boosting (Friedman 2001): each tree corrects the errors of the trees before it. */
export function trainForest(
  examples: readonly Example[],
  random: Random,
  progress: Progress = ignoreProgress,
): Forest {
  const trees = Math.min(MAX_TREES, Math.ceil(examples.length / EXAMPLES_PER_TREE));
  const binned = binFeatures(examples, random);
  const loss = new RankingLoss(examples, binned.rowCount);
  const forest = {
    features: shared(Uint8Array, trees * NODES),
    thresholds: shared(Float32Array, trees * NODES),
    outputs: shared(Float32Array, trees * NODES),
    gains: shared(Float64Array, binned.edges.length),
  };
  const varying = [...binned.edges.keys()].filter((feature) => varies(binned, feature));
  // Keeping e^score in place of the score saves an exponential for every row and tree.
  const odds = firstGuesses(examples, binned.rowCount).map(Math.exp);
  for (let index = 0; index < trees; index++) {
    progress("Growing trees", index / trees);
    const sample = sampleRows(loss.gradientsAt(odds), random);
    const tree = growTree(
      binned,
      sample,
      random.shuffle(varying).slice(0, FEATURES_PER_TREE),
      random,
    );
    for (let node = 1; node < NODES; node++) {
      const feature = tree.features[node];
      forest.features[index * NODES + node] = feature;
      forest.thresholds[index * NODES + node] = binned.edges[feature][tree.lastBins[node]];
      forest.outputs[index * NODES + node] = tree.outputs[node] *= LEARNING_RATE;
      forest.gains[feature] += tree.gains[node];
    }
    multiplyOdds(odds, tree, binned);
  }
  return { ...forest, oddsFactor: loss.oddsFactorAt(odds) };
}

function firstGuesses(examples: readonly Example[], rowCount: number): Float32Array {
  const guesses = new Float32Array(rowCount);
  let start = 0;
  for (const { size, values } of examples) {
    guesses.set(values.subarray(0, size), start);
    start += size;
  }
  return guesses;
}

function varies({ bins, rowCount }: BinnedFeatures, feature: number): boolean {
  const column = bins.subarray(feature * rowCount, (feature + 1) * rowCount);
  return column.some((bin) => bin !== column[0]);
}

function multiplyOdds(odds: Float32Array, tree: Tree, { bins, rowCount }: BinnedFeatures): void {
  const { lastBins } = tree;
  const starts = Int32Array.from(tree.features, (feature) => feature * rowCount);
  const factors = tree.outputs.map(Math.exp);
  for (let row = 0; row < rowCount; row++) {
    let node = 1;
    for (let level = 0; level < DEPTH; level++) {
      node = 2 * node + +(bins[starts[node] + row] > lastBins[node]);
    }
    odds[row] *= factors[node];
  }
}
