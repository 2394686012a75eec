import { LRUCache } from "lru-cache";
import { answerQuery, type TagAnswer, type TagQuery } from "../../recommenders/answer-query.ts";
import { Recommender } from "../../recommenders/recommender.ts";
import { algorithmNamed, type RecommenderSpec } from "../../recommenders/registry.ts";
import { trainingsOf } from "../../recommenders/training.ts";
import { scoringMemory, trainingMemory } from "../memory/estimates.ts";
import { keptInThread } from "../memory/thread-cache.ts";
import type { ComputeContext } from "../services.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import { defineTask, runTask, type Task } from "../task.ts";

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
  { snapshot: Snapshot; spec: RecommenderSpec; index: number },
  unknown
> = defineTask({
  module: import.meta.url,
  name: "train a live model",
  lane: "heavy",
  memory: ({ snapshot, spec, index }) => trainingMemory(snapshot.data, spec, index),
  run({ snapshot, spec, index }, progress) {
    const training = trainingsOf(algorithmNamed(spec.algorithm), spec.settings)[index];
    return training.train(folksonomyOf(snapshot), progress);
  },
});

/**
 * Asks a thread by the recommender's name, and sends the recommender only if the thread lacks it. The
 * memory of its indexes is thus counted once, when a thread builds them.
 */
export async function recommendTags(
  context: ComputeContext,
  prepared: PreparedRecommender,
  query: TagQuery,
): Promise<TagAnswer[]> {
  const { snapshot, spec, models } = prepared;
  const name = JSON.stringify([spec, models.map(({ version }) => version)]);
  const ask = (sent?: PreparedRecommender): Promise<TagAnswer[] | undefined> =>
    runTask(context, answerTask, { snapshotKey: snapshot.key, name, query, prepared: sent });
  return (await ask()) ?? ((await ask(prepared)) as TagAnswer[]);
}

interface Question {
  readonly snapshotKey: string;
  readonly name: string;
  readonly query: TagQuery;
  readonly prepared: PreparedRecommender | undefined;
}

type Answerer = (query: TagQuery) => TagAnswer[];

/** Returns `undefined` if the thread has no recommender of that name and was sent none. */
const answerTask: Task<Question, TagAnswer[] | undefined> = defineTask({
  module: import.meta.url,
  name: "recommend tags",
  lane: "quick",
  memory: ({ prepared }) => prepared && scoringMemory(prepared.snapshot.data, prepared.spec),
  run({ snapshotKey, name, query, prepared }) {
    const kept = keptInThread(
      `${snapshotKey} recommenders`,
      () => new LRUCache<string, Answerer>({ max: 32 }),
    );
    if (prepared && !kept.has(name)) kept.set(name, answererOf(prepared));
    return kept.get(name)?.(query);
  },
});

function answererOf({ snapshot, spec, models }: PreparedRecommender): Answerer {
  const folksonomy = folksonomyOf(snapshot);
  const parts = models.map(
    ({ part, key, model }) => [part, keptInThread(key, () => model as object)] as const,
  );
  const algorithm = algorithmNamed(spec.algorithm);
  const recommender = new Recommender(
    algorithm,
    folksonomy,
    spec.settings,
    Object.fromEntries(parts),
  );
  return (query) => answerQuery(folksonomy, recommender, query);
}
