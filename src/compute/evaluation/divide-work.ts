// An evaluation is divided so that no model has to be trained twice or sent to another process.
import { emptyRankings } from "../../evaluation/rankings.ts";
import { algorithmNamed, type RecommenderSpec } from "../../recommenders/registry.ts";
import { trainingsOf } from "../../recommenders/training.ts";
import type { Ranked, TestRange } from "./predict.ts";

/** A shorter range would take less time to compute than to pass through the queue. */
const MIN_TESTS_IN_RANGE = 512;
/** Each range costs a trip through the queue, so all settings of one algorithm share this number. */
const MAX_RANGES_OF_ALGORITHM = 32;

/** Recommenders that share a model are in one group. Trained ones come first, since they take longest. */
export function groupsSharingModels(specs: readonly RecommenderSpec[]): RecommenderSpec[][] {
  const modelsOf = new Map(specs.map((spec) => [spec, modelKeysOf(spec)]));
  const untrained: RecommenderSpec[][] = [];
  let groups: RecommenderSpec[][] = [];
  for (const [spec, models] of modelsOf) {
    const sharesOne = (other: RecommenderSpec): boolean =>
      models.some((key) => modelsOf.get(other)?.includes(key));
    const joined = groups.filter((group) => group.some(sharesOne));
    if (models.length === 0) untrained.push([spec]);
    else groups = [...groups.filter((group) => !joined.includes(group)), [...joined.flat(), spec]];
  }
  return [...groups, ...untrained];
}

/** Divides the test posts among shards. A group with a model is not divided, and gets `undefined`. */
export function rangesFor(
  [spec]: readonly RecommenderSpec[],
  all: readonly RecommenderSpec[],
  testCount: number,
): TestRange[] | undefined {
  if (modelKeysOf(spec).length > 0) return undefined;
  const alike = all.filter(({ algorithm }) => algorithm === spec.algorithm).length;
  const most = Math.max(1, Math.floor(MAX_RANGES_OF_ALGORITHM / alike));
  const count = Math.min(most, Math.ceil(testCount / MIN_TESTS_IN_RANGE));
  const startOf = (index: number): number => Math.floor((index * testCount) / count);
  return Array.from({ length: count }, (_, index) => [startOf(index), startOf(index + 1)]);
}

/** Puts the lists of consecutive ranges together. Only trained recommenders have probabilities to copy. */
export function joinRanges(ranges: readonly Ranked[]): Ranked {
  const { depth } = ranges[0].rankings;
  const entries = ranges.reduce((sum, { rankings }) => sum + rankings.tags.length, 0);
  const rankings = emptyRankings(entries / depth, depth);
  let [end, predictionSeconds, workingBytes] = [0, 0, 0];
  for (const range of ranges) {
    rankings.tags.set(range.rankings.tags, end);
    end += range.rankings.tags.length;
    predictionSeconds += range.costs.predictionSeconds;
    workingBytes = Math.max(workingBytes, range.costs.workingBytes);
  }
  return { ...ranges[0], rankings, costs: { ...ranges[0].costs, predictionSeconds, workingBytes } };
}

function modelKeysOf({ algorithm, settings }: RecommenderSpec): string[] {
  return trainingsOf(algorithmNamed(algorithm), settings).map(({ key }) => key);
}
