import { algorithmNamed, type RecommenderSpec } from "../../recommenders/registry.ts";
import { trainingsOf } from "../../recommenders/training.ts";

/** The recommenders that need training, in groups that share no model with each other. */
export function groupsSharingModels(specs: readonly RecommenderSpec[]): RecommenderSpec[][] {
  let groups: RecommenderSpec[][] = [];
  const modelsOf = new Map(specs.map((spec) => [spec, modelKeysOf(spec)]));
  for (const [spec, models] of modelsOf) {
    if (models.length === 0) continue;
    const sharesOne = (other: RecommenderSpec): boolean =>
      models.some((key) => modelsOf.get(other)?.includes(key));
    const joined = groups.filter((group) => group.some(sharesOne));
    groups = [...groups.filter((group) => !joined.includes(group)), [...joined.flat(), spec]];
  }
  return groups;
}

export function needsNoTraining(spec: RecommenderSpec): boolean {
  return modelKeysOf(spec).length === 0;
}

function modelKeysOf({ algorithm, settings }: RecommenderSpec): string[] {
  return trainingsOf(algorithmNamed(algorithm), settings).map(({ key }) => key);
}
