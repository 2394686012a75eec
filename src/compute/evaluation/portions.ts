import { algorithmNamed, type RecommenderSpec } from "../../recommenders/registry.ts";
import { trainingsOf } from "../../recommenders/training.ts";
import type { TestRange } from "./test-bed.ts";

/** Fewer test posts would take less time than their way through the queue. */
const MIN_TESTS_IN_RANGE = 512;
/** Each process that takes a range builds the recommender's indexes, so a search's trials share this number. */
const MAX_RANGES_OF_ALGORITHM = 32;

/** Some recommenders on all test posts, or one on a range of them. */
export interface Portion {
  readonly specs: readonly RecommenderSpec[];
  readonly range?: TestRange;
}

/**
 * Cuts an evaluation so that no model is trained twice or sent anywhere: recommenders that share
 * one stay together. They come first, since they take longest.
 */
export function portionsOf(specs: readonly RecommenderSpec[], testCount: number): Portion[] {
  let groups: RecommenderSpec[][] = [];
  const modelsOf = new Map(specs.map((spec) => [spec, modelKeysOf(spec)]));
  const untrained = specs.filter((spec) => modelsOf.get(spec)?.length === 0);
  for (const [spec, models] of modelsOf) {
    if (models.length === 0) continue;
    const sharesOne = (other: RecommenderSpec): boolean =>
      models.some((key) => modelsOf.get(other)?.includes(key));
    const joined = groups.filter((group) => group.some(sharesOne));
    groups = [...groups.filter((group) => !joined.includes(group)), [...joined.flat(), spec]];
  }

  return [
    ...groups.map((group) => ({ specs: group })),
    ...untrained.flatMap((spec) => {
      const alike = untrained.filter(({ algorithm }) => algorithm === spec.algorithm).length;
      const ranges = rangesOf(testCount, Math.max(1, Math.floor(MAX_RANGES_OF_ALGORITHM / alike)));
      return ranges.map((range) => ({ specs: [spec], range }));
    }),
  ];
}

function rangesOf(testCount: number, most: number): TestRange[] {
  const count = Math.min(most, Math.ceil(testCount / MIN_TESTS_IN_RANGE));
  const startOf = (index: number): number => Math.floor((index * testCount) / count);
  return Array.from({ length: count }, (_, index) => [startOf(index), startOf(index + 1)]);
}

function modelKeysOf({ algorithm, settings }: RecommenderSpec): string[] {
  return trainingsOf(algorithmNamed(algorithm), settings).map(({ key }) => key);
}
