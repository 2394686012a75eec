import { setImmediate as nextTurn } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { shared } from "../../basics/shared-arrays.ts";
import type { Costs } from "../../evaluation/findings.ts";
import {
  answerQuestions,
  emptyRankings,
  questionsOf,
  type Questions,
  type Rankings,
} from "../../evaluation/rankings.ts";
import { Folksonomy, type FolksonomyData } from "../../folksonomy/folksonomy.ts";
import type { Models } from "../../recommenders/algorithm.ts";
import { Recommender } from "../../recommenders/recommender.ts";
import { algorithmNamed, type RecommenderSpec } from "../../recommenders/registry.ts";
import { scoringMemory } from "../memory/estimates.ts";
import { sizeInMemory } from "../memory/size-in-memory.ts";
import { keptInThread } from "../memory/thread-cache.ts";
import type { ComputeContext } from "../services.ts";
import { defineTask, runTask } from "../task.ts";
import { MemoryWatch, now } from "./costs.ts";
import type { IdentifiedTestSet } from "./current-test-set.ts";
import type { TimedModels } from "./train.ts";

/** One recommender's lists, and what they cost. */
export interface Ranked {
  readonly rankings: Rankings;
  readonly costs: Costs;
  readonly notice?: string;
}

export type TestRange = readonly [start: number, end: number];

/** A thread takes this many test posts at a time, so that all threads finish at about the same time. */
const POSTS_AT_ONCE = 64;

/** Asks a trained recommender about all test posts on any free threads, or about a range of them on one. */
export async function predict(
  context: ComputeContext,
  testSet: IdentifiedTestSet,
  {
    spec,
    trained,
    depth,
    range,
  }: { spec: RecommenderSpec; trained: TimedModels; depth: number; range?: TestRange },
): Promise<Ranked> {
  const { training, tests, key } = testSet;
  const algorithm = algorithmNamed(spec.algorithm);
  const [start, end] = range ?? [0, tests.user.length];
  const models = Object.fromEntries(
    Object.entries(trained).map(([part, { model }]) => [part, model]),
  );
  const input: PredictionInput = {
    training,
    spec,
    models,
    questions: questionsOf(testSet, start, end),
    rankings: emptyRankings(end - start, depth, algorithm.hasProbabilities),
    next: shared(Int32Array, 1),
    keepUnder: range && key,
    measuresMemory: !testSet.id.isValidation,
  };
  const threadCount = range ? 1 : Math.min(context.workers.threads, Math.ceil(end / POSTS_AT_ONCE));
  const tasks = Array.from({ length: threadCount }, async (_, thread) => {
    // Each thread builds its own indexes, so other recommenders get one before this gets a second.
    if (thread > 0) await nextTurn();
    return runTask(context, predictTask, input);
  });
  const threads = (await Promise.all(tasks)).filter((costs) => costs !== null);

  const trainings = Object.values(trained);
  return {
    rankings: input.rankings,
    notice: algorithm.notice?.(models),
    costs: {
      trainingSeconds: trainings.reduce((sum, { seconds }) => sum + seconds, 0),
      predictionSeconds:
        Math.max(...threads.map((thread) => thread.end)) -
        Math.min(...threads.map((thread) => thread.start)),
      modelBytes: trainings.reduce((sum, { model }) => sum + sizeInMemory(model), 0),
      workingBytes: Math.max(...[...trainings, ...threads].map(({ workingBytes }) => workingBytes)),
    },
  };
}

interface PredictionInput {
  readonly training: FolksonomyData;
  readonly spec: RecommenderSpec;
  readonly models: Models;
  readonly questions: Questions;
  /** Shared between the threads, which fill it in. */
  readonly rankings: Rankings;
  /** Shared: the first test post that no thread has taken yet. */
  readonly next: Int32Array;
  /** If given, the thread keeps the recommender and its indexes under this key, for the next range. */
  readonly keepUnder: string | undefined;
  /** Measuring collects garbage, which can take as long as a search's trial, whose costs nobody reads. */
  readonly measuresMemory: boolean;
}

interface ThreadCosts {
  readonly start: number;
  readonly end: number;
  readonly workingBytes: number;
}

/** Takes test posts until none is left. It returns null if the other threads had taken them all. */
const predictTask = defineTask({
  module: import.meta.url,
  lane: "heavy",
  name: "evaluation prediction",
  memory: ({ training, spec }) => scoringMemory(training, spec),
  run(input: PredictionInput, progress): ThreadCosts | null {
    const { spec, questions, rankings, next } = input;
    const count = questions.user.length;
    if (Atomics.load(next, 0) >= count) return null;
    const memory = input.measuresMemory ? new MemoryWatch() : undefined;
    const start = now();
    const recommender = recommenderFor(input);
    let end: number | undefined;
    for (let first; (first = Atomics.add(next, 0, POSTS_AT_ONCE)) < count; end = now()) {
      progress(`Predicting with ${spec.algorithm}`, first / count);
      answerQuestions(recommender, questions, rankings, [first, first + POSTS_AT_ONCE]);
    }
    return end === undefined ? null : { start, end, workingBytes: memory?.bytes() ?? 0 };
  },
});

function recommenderFor({ training, spec, models, keepUnder }: PredictionInput): Recommender {
  const make = (): Recommender =>
    new Recommender(
      algorithmNamed(spec.algorithm),
      new Folksonomy(training),
      spec.settings,
      models,
    );
  if (keepUnder === undefined) return make();
  const latest = keptInThread(
    `${keepUnder} recommender`,
    () => new LRUCache<string, Recommender>({ max: 1 }),
  );
  const name = JSON.stringify(spec);
  const recommender = latest.get(name) ?? make();
  latest.set(name, recommender);
  return recommender;
}
