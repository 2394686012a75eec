import { LRUCache } from "lru-cache";
import { derived } from "../../folksonomy/derived.ts";
import { answerQuery, type TagAnswer, type TagQuery } from "../../recommenders/answer-query.ts";
import { Recommender } from "../../recommenders/recommender.ts";
import { algorithmNamed, type RecommenderSpec } from "../../recommenders/registry.ts";
import { trainingsOf } from "../../recommenders/training.ts";
import { folksonomyOf, keptInThread, type Snapshot } from "../snapshot.ts";
import { defineTask, type Task } from "../task.ts";

/** All that a thread needs to recommend tags. */
export interface PreparedRecommender {
  readonly snapshot: Snapshot;
  readonly spec: RecommenderSpec;
  readonly models: readonly {
    readonly part: string;
    /** Names the model together with the data set and the version that it was trained on. */
    readonly key: string;
    readonly version: number;
    readonly model: unknown;
  }[];
}

/** The oldest version that one of the models was trained on, and what users should know of them. */
export function trainingStatus({ spec, models }: PreparedRecommender): {
  trainedOnVersion: number | null;
  notice: string | null;
} {
  const byPart = Object.fromEntries(models.map(({ part, model }) => [part, model]));
  return {
    trainedOnVersion: models.length > 0 ? Math.min(...models.map(({ version }) => version)) : null,
    notice: algorithmNamed(spec.algorithm).notice?.(byPart) ?? null,
  };
}

export const trainLiveModel: Task<
  { snapshot: Snapshot; spec: RecommenderSpec; part: string },
  unknown
> = defineTask({
  module: import.meta.url,
  name: "train a live model",
  lane: "heavy",
  run: ({ snapshot, spec, part }, progress) =>
    trainingsOf(algorithmNamed(spec.algorithm), spec.settings)
      .find((training) => training.part === part)!
      .train(folksonomyOf(snapshot), progress),
});

export const recommendTags: Task<PreparedRecommender & { query: TagQuery }, TagAnswer[]> =
  defineTask({
    module: import.meta.url,
    name: "recommend tags",
    lane: "quick",
    run: (input) => answerQuery(folksonomyOf(input.snapshot), recommenderOf(input), input.query),
  });

const recommendersOf = derived(() => new LRUCache<string, Recommender>({ max: 32 }));

function recommenderOf({ snapshot, spec, models }: PreparedRecommender): Recommender {
  const folksonomy = folksonomyOf(snapshot);
  const kept = recommendersOf(folksonomy);
  const name = JSON.stringify([spec, models.map(({ version }) => version)]);
  let recommender = kept.get(name);
  if (!recommender) {
    const parts = models.map(
      ({ part, key, model }) => [part, keptInThread(key, () => model as object)] as const,
    );
    const algorithm = algorithmNamed(spec.algorithm);
    recommender = new Recommender(algorithm, folksonomy, spec.settings, Object.fromEntries(parts));
    kept.set(name, recommender);
  }
  return recommender;
}
