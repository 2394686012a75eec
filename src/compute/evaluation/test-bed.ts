import { setTimeout as sleep } from "node:timers/promises";
import { shared } from "../../basics/shared-arrays.ts";
import type { Costs } from "../../evaluation/outcome.ts";
import { emptyRankings, type Rankings } from "../../evaluation/rankings.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { algorithmNamed, type RecommenderSpec } from "../../recommenders/registry.ts";
import { requireSuitable, trainingsOf } from "../../recommenders/training.ts";
import type { Services } from "../services.ts";
import { sizeInMemory } from "../size-in-memory.ts";
import type { Caller } from "../workers.ts";
import { BLOCK, predictTask, trainTask, type Shift, type Trained } from "./tasks.ts";

export interface Ranked {
  readonly rankings: Rankings;
  readonly costs: Costs;
  readonly notice?: string;
}

/** Each further thread starts cold and builds its own indexes, which only slows a short prediction. */
const MILLISECONDS_ALONE = 300;

type TrainedParts = readonly (Trained & { readonly part: string })[];

/** Trains and asks recommenders on one test set, on worker threads. Nothing is computed twice. */
export class TestBed {
  readonly testSet: TestSet;
  private readonly services: Services;
  /** Names the data set, its version and the protocol. */
  private readonly key: string;

  constructor(services: Services, key: string, testSet: TestSet) {
    this.services = services;
    this.key = key;
    this.testSet = testSet;
  }

  /** All train before any predicts, so that each prediction is timed with every thread free. */
  async rank(specs: readonly RecommenderSpec[], depth: number, caller: Caller): Promise<Ranked[]> {
    const { cache } = this.services;
    const keys = specs.map((spec) => `${this.key} lists ${depth} ${JSON.stringify(spec)}`);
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
  ): Promise<Ranked> {
    const { workers } = this.services;
    const { training, tests } = this.testSet;
    const { user, resource, time } = tests;
    const models = Object.fromEntries(parts.map(({ part, model }) => [part, model]));
    const rankings = emptyRankings(user.length, depth);
    const input = {
      training,
      spec,
      models,
      rankings,
      questions: { user, resource, time },
      next: shared(Int32Array, 1),
    };
    const threads = Math.min(workers.threads, Math.ceil(user.length / BLOCK));
    const shift = (): Promise<Shift | null> => workers.run(predictTask, input, caller);
    const first = shift();
    const isOver = await Promise.race([first, sleep(MILLISECONDS_ALONE, null, { ref: false })]);
    const answers = await Promise.all([
      first,
      ...Array.from({ length: isOver ? 0 : threads - 1 }, shift),
    ]);
    const shifts = answers.filter((answer) => answer !== null);
    return {
      rankings,
      notice: algorithmNamed(spec.algorithm).notice?.(models),
      costs: {
        trainingSeconds: parts.reduce((sum, { seconds }) => sum + seconds, 0),
        predictionSeconds:
          Math.max(...shifts.map(({ end }) => end)) - Math.min(...shifts.map(({ start }) => start)),
        modelBytes: parts.reduce((sum, { model }) => sum + sizeInMemory(model), 0),
        workingBytes: Math.max(...[...parts, ...shifts].map(({ workingBytes }) => workingBytes)),
      },
    };
  }
}

/** Works on all items at once, and reports their mean progress under the step that last spoke. */
function together<Item, Output>(
  items: readonly Item[],
  { signal, progress }: Caller,
  work: (item: Item, index: number, caller: Caller) => Promise<Output>,
): Promise<Output[]> {
  const shares = items.map(() => 0);
  return Promise.all(
    items.map(async (item, index) => {
      const output = await work(item, index, {
        signal,
        progress(step, share) {
          shares[index] = Math.max(shares[index], share);
          progress(step, shares.reduce((sum, part) => sum + part) / items.length);
        },
      });
      shares[index] = 1;
      return output;
    }),
  );
}
