import { LRUCache } from "lru-cache";
import type { Protocol } from "../../evaluation/protocol.ts";
import { requestsOf, type Questions, type Rankings } from "../../evaluation/rankings.ts";
import { testSetOf, validationSetOf, type TestSet } from "../../evaluation/test-set.ts";
import { Folksonomy, type FolksonomyData } from "../../folksonomy/folksonomy.ts";
import type { Models } from "../../recommenders/algorithm.ts";
import { Recommender } from "../../recommenders/recommender.ts";
import { algorithmNamed, type RecommenderSpec } from "../../recommenders/registry.ts";
import { trainingsOf } from "../../recommenders/training.ts";
import { scoringDemand, splitDemand, trainingDemand } from "../memory/demands.ts";
import { keptInThread } from "../snapshot.ts";
import { defineTask } from "../task.ts";
import { MemoryWatch } from "./memory-watch.ts";

/** Threads take test posts in blocks of this many, so that none waits long for the last. */
export const BLOCK = 64;

const heavy = { module: import.meta.url, lane: "heavy" } as const;

export const splitTask = defineTask({
  ...heavy,
  name: "evaluation split",
  demand: ({ data }) => splitDemand(data),
  run: ({ data, protocol }: { data: FolksonomyData; protocol: Protocol }): TestSet =>
    testSetOf(new Folksonomy(data), protocol),
});

export const validationSplitTask = defineTask({
  ...heavy,
  name: "evaluation validation split",
  demand: ({ testSet }) => splitDemand(testSet.training),
  run: ({ testSet, protocol }: { testSet: TestSet; protocol: Protocol }): TestSet =>
    validationSetOf(testSet, protocol),
});

export interface Trained {
  readonly model: unknown;
  readonly seconds: number;
  readonly workingBytes: number;
}

interface TrainingInput {
  readonly training: FolksonomyData;
  readonly spec: RecommenderSpec;
  /** The position of the model among those that the algorithm needs. */
  readonly index: number;
}

// Each task makes a new `Folksonomy`, so that no time is saved by another recommender's indexes.
export const trainTask = defineTask({
  ...heavy,
  name: "evaluation training",
  demand: ({ training, spec, index }) => trainingDemand(training, spec, index),
  run({ training, spec, index }: TrainingInput, progress): Trained {
    const part = trainingsOf(algorithmNamed(spec.algorithm), spec.settings)[index];
    const memory = new MemoryWatch();
    const start = now();
    let sampledAt = start;
    const model = part.train(new Folksonomy(training), (step, share) => {
      progress(step, share);
      if (now() - sampledAt < 0.02) return;
      sampledAt = now();
      memory.sample();
    });
    return { model, seconds: now() - start, workingBytes: memory.bytes() };
  },
});

interface PredictionInput {
  readonly training: FolksonomyData;
  readonly spec: RecommenderSpec;
  readonly models: Models;
  readonly questions: Questions;
  /** Shared between the threads, which fill it in. */
  readonly rankings: Rankings;
  /** Shared: the first test post that no thread has taken yet. */
  readonly next: Int32Array;
  /** The key of a test set whose further ranges may follow. Its latest recommender is then kept. */
  readonly keptFor: string | undefined;
}

export interface Shift {
  readonly start: number;
  readonly end: number;
  readonly workingBytes: number;
}

/** Takes blocks of test posts until none is left. A thread that came too late for any gives null. */
export const predictTask = defineTask({
  ...heavy,
  name: "evaluation prediction",
  demand: ({ training, spec }) => scoringDemand(training, spec),
  run(input: PredictionInput, progress): Shift | null {
    const { spec, questions, rankings, next } = input;
    const count = questions.user.length;
    if (Atomics.load(next, 0) >= count) return null;
    const memory = new MemoryWatch();
    const start = now();
    const recommender = recommenderFor(input);
    let end: number | undefined;
    for (let first; (first = Atomics.add(next, 0, BLOCK)) < count; end = now()) {
      progress(`Predicting with ${spec.algorithm}`, first / count);
      const lists = recommender.rankAll(
        requestsOf(questions, first, first + BLOCK),
        rankings.depth,
      );
      rankings.tags.set(lists, first * rankings.depth);
    }
    return end === undefined ? null : { start, end, workingBytes: memory.bytes() };
  },
});

function recommenderFor({ training, spec, models, keptFor }: PredictionInput): Recommender {
  const make = (): Recommender =>
    new Recommender(
      algorithmNamed(spec.algorithm),
      new Folksonomy(training),
      spec.settings,
      models,
    );
  if (keptFor === undefined) return make();
  const latest = keptInThread(
    `${keptFor} recommender`,
    () => new LRUCache<string, Recommender>({ max: 1 }),
  );
  const name = JSON.stringify(spec);
  const recommender = latest.get(name) ?? make();
  latest.set(name, recommender);
  return recommender;
}

/** Seconds on a clock that all threads share. */
function now(): number {
  return Number(process.hrtime.bigint()) / 1e9;
}
