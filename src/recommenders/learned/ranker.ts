import type { Progress } from "../../basics/progress.ts";
import { Random } from "../../basics/random.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { defineTrainer, type Trainer } from "../algorithm.ts";
import { readCorpus } from "../content/corpus.ts";
import { seed } from "../settings.ts";
import { effortFor } from "./effort.ts";
import { FEATURES, type Feature } from "./features/describe.ts";
import { setAside, type UsersExample } from "./set-aside.ts";
import { gatherStatistics, type TagStatistics } from "./tag-statistics.ts";
import { trainingExamples, trainingExamplesBytes } from "./training-examples.ts";
import { calibrate, type Calibration } from "./trees/calibration.ts";
import type { Forest } from "./trees/forest.ts";
import { trainForest } from "./trees/train-forest.ts";

/** With fewer, trees ranked about as well as BLL_AC_MPR on validation splits of small samples. */
const MIN_EXAMPLES = 100;

export interface CalibratedForest extends Forest {
  readonly calibration: Calibration;
}

export interface Ranker {
  /** How many held-out posts there were to learn from. */
  readonly examples: number;
  /** Missing if they were too few. */
  readonly forest: CalibratedForest | undefined;
  readonly statistics: TagStatistics;
}

export const ranker: Trainer<"seed", Ranker> = defineTrainer({
  kind: "learned-ranker",
  settings: { seed },
  train: (folksonomy, settings, progress) => trainRanker(folksonomy, settings.seed, progress),
  peakBytes: trainingExamplesBytes,
});

function trainRanker(folksonomy: Folksonomy, seed: number, progress: Progress): Ranker {
  const corpus = readCorpus(folksonomy);
  const examples = trainingExamples(corpus, seed, progress);
  // A post whose tags are all missing from its candidates says nothing about their order.
  const usable = examples.filter(({ isRelevant }) => isRelevant.includes(1)).length;
  const { maxTrees } = effortFor(folksonomy.postCount);
  return {
    examples: usable,
    forest:
      usable < MIN_EXAMPLES
        ? undefined
        : calibratedForest(examples, maxTrees, new Random(seed, 1), progress),
    statistics: gatherStatistics(corpus, folksonomy, seed),
  };
}

function calibratedForest(
  examples: readonly UsersExample[],
  maxTrees: number,
  random: Random,
  progress: Progress,
): CalibratedForest {
  const { training, calibration } = setAside(examples);
  const forest = trainForest(training, maxTrees, random, progress);
  return { ...forest, calibration: calibrate(forest, calibration) };
}

export function tooLittleHistory({ examples, forest }: Ranker): string | undefined {
  if (forest) return undefined;
  return (
    `LEARNED ranks as BLL_AC_MPR_CONTENT does and gives no probabilities, because the data set ` +
    `has too little history: it gives ` +
    `${examples} posts to learn from, and ${MIN_EXAMPLES} are needed.`
  );
}

export interface FeatureImportance extends Feature {
  /** Its share of all that the trees' splits lowered the loss by. */
  readonly importance: number;
}

/** The most important first. Empty if nothing was learnt. */
export function featureImportance({ forest }: Ranker): FeatureImportance[] {
  if (!forest) return [];
  const { gains } = forest;
  const total = gains.reduce((sum, gain) => sum + gain, 0);
  return FEATURES.map((feature, index) => ({
    ...feature,
    importance: total && gains[index] / total,
  })).sort((left, right) => right.importance - left.importance);
}
