import { Folksonomy, type FolksonomyData } from "../../folksonomy/folksonomy.ts";
import { algorithmNamed, type RecommenderSpec } from "../../recommenders/registry.ts";
import { requireSuitable, trainingsOf } from "../../recommenders/training.ts";
import { trainingDemand } from "../memory/demands.ts";
import type { Services } from "../services.ts";
import { defineTask } from "../task.ts";
import type { Caller } from "../workers.ts";
import { now } from "./clock.ts";
import type { IdentifiedTestSet } from "./current-test-set.ts";
import { MemoryWatch } from "./memory-watch.ts";

export interface TimedModel {
  readonly model: unknown;
  readonly seconds: number;
  readonly workingBytes: number;
}

/** A recommender's models, under the names that its algorithm gives them. */
export type TimedModels = Readonly<Record<string, TimedModel>>;

interface TrainingInput {
  readonly training: FolksonomyData;
  readonly spec: RecommenderSpec;
  /** The position of the model among those that the algorithm needs. */
  readonly index: number;
}

const trainTask = defineTask({
  module: import.meta.url,
  lane: "heavy",
  name: "evaluation training",
  demand: ({ training, spec, index }) => trainingDemand(training, spec, index),
  run({ training, spec, index }: TrainingInput, progress): TimedModel {
    const part = trainingsOf(algorithmNamed(spec.algorithm), spec.settings)[index];
    const memory = new MemoryWatch();
    const start = now();
    let sampledAt = start;
    // A new `Folksonomy`, so that no time is saved by another recommender's indexes.
    const model = part.train(new Folksonomy(training), (step, share) => {
      progress(step, share);
      if (now() - sampledAt < 0.02) return;
      sampledAt = now();
      memory.sample();
    });
    return { model, seconds: now() - start, workingBytes: memory.bytes() };
  },
});

/** A model that several recommenders or seeds need is trained once. */
export async function train(
  context: Services & Caller,
  { training, key }: IdentifiedTestSet,
  spec: RecommenderSpec,
): Promise<TimedModels> {
  const algorithm = algorithmNamed(spec.algorithm);
  requireSuitable(algorithm, new Folksonomy(training));
  const entries = trainingsOf(algorithm, spec.settings).map(async (model, index) => [
    model.part,
    await context.cache.remember(`${key} model ${model.key}`, context, (caller) =>
      context.workers.run(trainTask, { training, spec, index }, caller),
    ),
  ]);
  return Object.fromEntries(await Promise.all(entries)) as TimedModels;
}
