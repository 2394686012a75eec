import type { Progress } from "../../basics/progress.ts";
import { Random } from "../../basics/random.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { defineTrainer, type Trainer } from "../algorithm.ts";
import { seed } from "../settings.ts";
import { FEATURES, type Feature } from "./features/describe.ts";
import { gatherStatistics, type TagStatistics } from "./tag-statistics.ts";
import { trainingExamples, trainingExamplesBytes } from "./training-examples.ts";
import type { Forest } from "./trees/forest.ts";
import { trainForest } from "./trees/train-forest.ts";

/** With fewer, trees ranked about as well as BLL_AC_MPR on validation splits of small samples. */
const MIN_EXAMPLES = 100;

export interface Ranker {
  /** How many held-out posts there were to learn from. */
  readonly examples: number;
  /** Missing if they were too few. */
  readonly learnt?: { readonly forest: Forest; readonly statistics: TagStatistics };
}

export const ranker: Trainer<"seed", Ranker> = defineTrainer({
  kind: "learned-ranker",
  settings: { seed },
  train: (folksonomy, settings, progress) => trainRanker(folksonomy, settings.seed, progress),
  peakBytes: trainingExamplesBytes,
});

function trainRanker(folksonomy: Folksonomy, seed: number, progress: Progress): Ranker {
  const examples = trainingExamples(folksonomy, seed, progress);
  if (examples.length < MIN_EXAMPLES) return { examples: examples.length };
  const forest = trainForest(examples, new Random(seed, 1), progress);
  return {
    examples: examples.length,
    learnt: { forest, statistics: gatherStatistics(folksonomy, seed) },
  };
}

export function tooLittleHistory({ examples, learnt }: Ranker): string | undefined {
  if (learnt) return undefined;
  return (
    `LEARNED ranks as BLL_AC_MPR does, because the data set has too little history: it gives ` +
    `${examples} posts to learn from, and ${MIN_EXAMPLES} are needed.`
  );
}

export interface FeatureImportance extends Feature {
  /** Its share of all that the trees' splits lowered the loss by. */
  readonly importance: number;
}

/** The most important first. Empty if nothing was learnt. */
export function featureImportance({ learnt }: Ranker): FeatureImportance[] {
  if (!learnt) return [];
  const { gains } = learnt.forest;
  const total = gains.reduce((sum, gain) => sum + gain, 0);
  return FEATURES.map((feature, index) => ({
    ...feature,
    importance: total && gains[index] / total,
  })).sort((left, right) => right.importance - left.importance);
}
