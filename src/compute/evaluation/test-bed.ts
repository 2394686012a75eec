import { setTimeout as sleep } from "node:timers/promises";
import { shared } from "../../basics/shared-arrays.ts";
import type { Costs } from "../../evaluation/outcome.ts";
import type { Protocol } from "../../evaluation/protocol.ts";
import { emptyRankings, type Rankings } from "../../evaluation/rankings.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { algorithmNamed, type RecommenderSpec } from "../../recommenders/registry.ts";
import { requireSuitable, trainingsOf } from "../../recommenders/training.ts";
import type { Services } from "../services.ts";
import { sizeInMemory } from "../memory/size-in-memory.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Caller } from "../workers.ts";
import { currentTestSet, currentValidationSet, keyOfTestSet } from "./current-test-set.ts";
import { BLOCK, predictTask, trainTask, type Shift, type Trained } from "./tasks.ts";
import { together } from "./together.ts";

export interface Ranked {
  readonly rankings: Rankings;
  readonly costs: Costs;
  readonly notice?: string;
}

/** Which test set of a snapshot is meant. */
export interface Setup {
  readonly protocol: Protocol;
  /** Whether it is the split inside the training posts, on which settings are chosen. */
  readonly isValidation: boolean;
}

export type TestRange = readonly [start: number, end: number];

/** Each further thread starts cold and builds its own indexes, which only slows a short prediction. */
const MILLISECONDS_ALONE = 300;

type TrainedParts = readonly (Trained & { readonly part: string })[];

/** Trains and asks recommenders on one test set, on this process's threads. Nothing is computed twice. */
export class TestBed {
  readonly setup: Setup;
  readonly testSet: TestSet;
  private readonly services: Services;
  /** Names the data set, its version and the setup. */
  private readonly key: string;

  private constructor(services: Services, snapshot: Snapshot, setup: Setup, testSet: TestSet) {
    this.services = services;
    this.key = `${keyOfTestSet(snapshot, setup.protocol)} ${setup.isValidation}`;
    this.setup = setup;
    this.testSet = testSet;
  }

  static async open(
    context: Services & Caller,
    snapshot: Snapshot,
    setup: Setup,
  ): Promise<TestBed> {
    const split = setup.isValidation ? currentValidationSet : currentTestSet;
    return new TestBed(context, snapshot, setup, await split(context, snapshot, setup.protocol));
  }

  get testCount(): number {
    return this.testSet.tests.user.length;
  }

  keyOfLists(spec: RecommenderSpec, depth: number): string {
    return `${this.key} lists ${depth} ${JSON.stringify(spec)}`;
  }

  /** All train before any predicts, so that each prediction is timed with every thread free. */
  async rank(specs: readonly RecommenderSpec[], depth: number, caller: Caller): Promise<Ranked[]> {
    const { cache } = this.services;
    const keys = specs.map((spec) => this.keyOfLists(spec, depth));
    const kept = keys.map((key) => cache.get<Ranked>(key));
    const trained = await together(specs, caller, async (spec, index, own) =>
      kept[index] ? [] : this.train(spec, own),
    );
    return together(specs, caller, async (spec, index, own) => {
      const predict = (everyone: Caller): Promise<Ranked> =>
        this.predict(spec, trained[index], depth, everyone);
      return kept[index] ?? cache.remember(keys[index], own, predict);
    });
  }

  /** Some of the test posts on one thread, which keeps the recommender for the next range. */
  async rankRange(
    spec: RecommenderSpec,
    depth: number,
    range: TestRange,
    caller: Caller,
  ): Promise<Ranked> {
    return this.predict(spec, await this.train(spec, caller), depth, caller, range);
  }

  private train(spec: RecommenderSpec, caller: Caller): Promise<TrainedParts> {
    const { cache, workers } = this.services;
    const { training } = this.testSet;
    const algorithm = algorithmNamed(spec.algorithm);
    requireSuitable(algorithm, new Folksonomy(training));
    return Promise.all(
      trainingsOf(algorithm, spec.settings).map(async ({ part, key }, index) => ({
        part,
        ...(await cache.remember(`${this.key} model ${key}`, caller, (everyone) =>
          workers.run(trainTask, { training, spec, index }, everyone),
        )),
      })),
    );
  }

  private async predict(
    spec: RecommenderSpec,
    parts: TrainedParts,
    depth: number,
    caller: Caller,
    range?: TestRange,
  ): Promise<Ranked> {
    const { workers } = this.services;
    const { training, tests } = this.testSet;
    const [start, end] = range ?? [0, this.testCount];
    const models = Object.fromEntries(parts.map(({ part, model }) => [part, model]));
    const rankings = emptyRankings(end - start, depth);
    const input = {
      training,
      spec,
      models,
      rankings,
      questions: {
        user: tests.user.subarray(start, end),
        resource: tests.resource.subarray(start, end),
        time: tests.time.subarray(start, end),
      },
      next: shared(Int32Array, 1),
      keptFor: range && this.key,
    };
    const threads = range ? 1 : Math.min(workers.threads, Math.ceil(end / BLOCK));
    const shifts = await inShifts(threads, () => workers.run(predictTask, input, caller));
    return {
      rankings,
      notice: algorithmNamed(spec.algorithm).notice?.(models),
      costs: {
        trainingSeconds: parts.reduce((sum, { seconds }) => sum + seconds, 0),
        predictionSeconds:
          Math.max(...shifts.map((shift) => shift.end)) -
          Math.min(...shifts.map((shift) => shift.start)),
        modelBytes: parts.reduce((sum, { model }) => sum + sizeInMemory(model), 0),
        workingBytes: Math.max(...[...parts, ...shifts].map(({ workingBytes }) => workingBytes)),
      },
    };
  }
}

async function inShifts(threads: number, shift: () => Promise<Shift | null>): Promise<Shift[]> {
  const first = shift();
  const isOver = await Promise.race([first, sleep(MILLISECONDS_ALONE, null, { ref: false })]);
  const others = Array.from({ length: isOver ? 0 : threads - 1 }, shift);
  return (await Promise.all([first, ...others])).filter((answer) => answer !== null);
}
