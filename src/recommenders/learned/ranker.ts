import type { Progress } from "../../basics/progress.ts";
import { Random } from "../../basics/random.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { defineTrainer, type Trainer } from "../algorithm.ts";
import { readCorpus } from "../content/corpus.ts";
import { seed } from "../settings.ts";
import { FEATURES, type Feature } from "./features/describe.ts";
import { isLarge } from "./hold-outs.ts";
import { gatherStatistics, type TagStatistics } from "./tag-statistics.ts";
import { trainingExamples, trainingExamplesBytes } from "./training-examples.ts";
import type { Example } from "./trees/examples.ts";
import { meanForest, type Forest } from "./trees/forest.ts";
import { trainForest } from "./trees/train-forest.ts";

/** With fewer, trees ranked about as well as BLL_AC_MPR on validation splits of small samples. */
const MIN_EXAMPLES = 100;
/**
 * The mean of two forests ranks a little better than one, and takes a quarter longer to train. A
 * smaller data set keeps to one so that it is ready in seconds, and a large one has no time to spare.
 */
const MIN_POSTS_FOR_TWO_FORESTS = 20_000;

export interface Ranker {
  /** How many held-out posts there were to learn from. */
  readonly examples: number;
  /** Missing if they were too few. */
  readonly forest: Forest | undefined;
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
  return {
    examples: usable,
    forest: usable < MIN_EXAMPLES ? undefined : forestFor(folksonomy, examples, seed, progress),
    statistics: gatherStatistics(corpus, folksonomy, seed),
  };
}

function forestFor(
  folksonomy: Folksonomy,
  examples: readonly Example[],
  seed: number,
  progress: Progress,
): Forest {
  const random = new Random(seed, 1);
  if (folksonomy.postCount < MIN_POSTS_FOR_TWO_FORESTS || isLarge(folksonomy)) {
    return trainForest(examples, random, progress);
  }
  const [first, second] = [0, 1].map((done) =>
    trainForest(examples, random, (stage, share) => progress(stage, (done + share) / 2)),
  );
  return meanForest(first, second);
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
