import { ignoreProgress, type Progress } from "../../../basics/progress.ts";
import type { Random } from "../../../basics/random.ts";
import { shared } from "../../../basics/shared-arrays.ts";
import { FEATURES_PER_TREE, type BinnedRows } from "./binned-rows.ts";
import { binFeatures } from "./bins.ts";
import type { Example } from "./examples.ts";
import { NODES, type Forest } from "./forest.ts";
import { growTree, type Tree } from "./grow-tree.ts";
import { RankingLoss } from "./loss.ts";
import { sampleRows } from "./sample-rows.ts";

/** A small data set gets fewer trees, since more would overfit. */
const EXAMPLES_PER_TREE = 10;
/** The learning rate, and the most that it adds up to: a long forest does better with shorter steps. */
const [MAX_RATE, MAX_SUM_OF_RATES] = [0.07, 45];

/** Gradient boosting (Friedman 2001): each tree corrects the errors of the trees before it. */
export function trainForest(
  examples: readonly Example[],
  maxTrees: number,
  random: Random,
  progress: Progress = ignoreProgress,
): Forest {
  const trees = Math.min(maxTrees, Math.ceil(examples.length / EXAMPLES_PER_TREE));
  const rate = Math.min(MAX_RATE, MAX_SUM_OF_RATES / trees);
  const binned = binFeatures(examples, random);
  const { rows } = binned;
  const loss = new RankingLoss(examples, rows.count);
  const forest = {
    features: shared(Uint8Array, trees * NODES),
    thresholds: shared(Float32Array, trees * NODES),
    outputs: shared(Float32Array, trees * NODES),
    gains: shared(Float64Array, binned.edges.length),
  };
  const varying = [...binned.edges.keys()].filter((feature) => varies(rows, feature));
  // Keeping e^score in place of the score saves an exponential for every row and tree.
  const odds = firstGuesses(examples, rows.count).map(Math.exp);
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
      forest.outputs[index * NODES + node] = tree.outputs[node] *= rate;
      forest.gains[feature] += tree.gains[node];
    }
    multiplyOdds(odds, tree, rows.nodes);
  }
  return forest;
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

function varies({ bins, count }: BinnedRows, feature: number): boolean {
  const column = bins.subarray(feature * count, (feature + 1) * count);
  for (let row = 1; row < count; row++) if (column[row] !== column[0]) return true;
  return false;
}

function multiplyOdds(odds: Float32Array, { outputs }: Tree, leaves: Uint8Array): void {
  const factors = outputs.map(Math.exp);
  for (let row = 0; row < odds.length; row++) odds[row] *= factors[leaves[row]];
}
