import { ignoreProgress, type Progress } from "../../../basics/progress.ts";
import type { Random } from "../../../basics/random.ts";
import { shared } from "../../../basics/shared-arrays.ts";
import { binFeatures, type BinnedFeatures } from "./bins.ts";
import type { Example } from "./examples.ts";
import { DEPTH, NODES, type Forest } from "./forest.ts";
import { growTree, type Tree } from "./grow-tree.ts";
import { LambdaRank } from "./lambda-rank.ts";
import { sampleRows } from "./sample-rows.ts";

export interface Boosting {
  readonly trees: number;
  readonly learningRate: number;
  readonly shrinkage: number;
  /** The share of the features that each tree may split on. */
  readonly featureShare: number;
  /** Each tree is grown on at most one row in this many. */
  readonly rowsPerSampled: number;
}

/** Gradient boosting (Friedman 2001): each tree corrects the ranking of the trees before it. */
export function trainForest(
  examples: readonly Example[],
  boosting: Boosting,
  random: Random,
  progress: Progress = ignoreProgress,
): Forest {
  const { trees, learningRate, shrinkage, featureShare, rowsPerSampled } = boosting;
  const binned = binFeatures(examples, random);
  const forest: Forest = {
    features: shared(Uint8Array, trees * NODES),
    thresholds: shared(Float32Array, trees * NODES),
    outputs: shared(Float32Array, trees * NODES),
    gains: shared(Float64Array, binned.edges.length),
  };
  const varying = [...binned.edges.keys()].filter((feature) => varies(binned, feature));
  const loss = new LambdaRank(examples);
  const scores = new Float32Array(binned.rowCount);
  for (let index = 0; index < trees; index++) {
    progress("Growing trees", index / trees);
    const sample = sampleRows(loss.gradientsAt(scores), rowsPerSampled, random);
    const features = random.shuffle(varying).slice(0, Math.ceil(featureShare * varying.length));
    const tree = growTree(binned, sample, features, shrinkage);
    for (let node = 1; node < NODES; node++) {
      const feature = tree.features[node];
      forest.features[index * NODES + node] = feature;
      forest.thresholds[index * NODES + node] = binned.edges[feature][tree.lastBins[node]];
      forest.outputs[index * NODES + node] = tree.outputs[node] *= learningRate;
      forest.gains[feature] += tree.gains[node];
    }
    addOutputs(scores, tree, binned);
  }
  return forest;
}

function varies({ bins, rowCount }: BinnedFeatures, feature: number): boolean {
  const column = bins.subarray(feature * rowCount, (feature + 1) * rowCount);
  return column.some((bin) => bin !== column[0]);
}

function addOutputs(scores: Float32Array, tree: Tree, { bins, rowCount }: BinnedFeatures): void {
  const { features, lastBins, outputs } = tree;
  const starts = Int32Array.from(features, (feature) => feature * rowCount);
  for (let row = 0; row < rowCount; row++) {
    let node = 1;
    for (let level = 0; level < DEPTH; level++) {
      node = 2 * node + ((lastBins[node] - bins[starts[node] + row]) >>> 31);
    }
    scores[row] += outputs[node];
  }
}
