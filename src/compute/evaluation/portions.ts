import { algorithmNamed, type RecommenderSpec } from "../../recommenders/registry.ts";
import { trainingsOf } from "../../recommenders/training.ts";
import type { TestRange } from "./test-bed.ts";

/** Fewer test posts would take less time than their way through the queue. */
const MIN_TESTS_IN_RANGE = 512;
const MAX_RANGES_OF_RECOMMENDER = 64;
const MAX_RANGES = 1024;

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

  const count = Math.ceil(
    Math.min(
      testCount / MIN_TESTS_IN_RANGE,
      MAX_RANGES_OF_RECOMMENDER,
      MAX_RANGES / untrained.length,
    ),
  );
  const startOf = (index: number): number => Math.floor((index * testCount) / count);
  const ranges = Array.from({ length: count }, (_, index): TestRange => {
    return [startOf(index), startOf(index + 1)];
  });
  return [
    ...groups.map((group) => ({ specs: group })),
    ...untrained.flatMap((spec) => ranges.map((range) => ({ specs: [spec], range }))),
  ];
}

function modelKeysOf({ algorithm, settings }: RecommenderSpec): string[] {
  return trainingsOf(algorithmNamed(algorithm), settings).map(({ key }) => key);
}
