import { Folksonomy, type FolksonomyData } from "../../folksonomy/folksonomy.ts";
import { algorithmNamed, type RecommenderSpec } from "../../recommenders/registry.ts";
import { trainingsOf } from "../../recommenders/training.ts";
import { trainingMemory } from "../memory/estimates.ts";
import type { ComputeContext } from "../services.ts";
import { cachedTask, defineTask } from "../task.ts";
import { MemoryWatch, now } from "./costs.ts";
import type { IdentifiedTestSet } from "./current-test-set.ts";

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
  memory: ({ training, spec, index }) => trainingMemory(training, spec, index),
  run({ training, spec, index }: TrainingInput, progress): TimedModel {
    const part = trainingsOf(algorithmNamed(spec.algorithm), spec.settings)[index];
    const memory = new MemoryWatch();
    const start = now();
    let sampledAt = start;
    // A new `Folksonomy` has no indexes yet, so the measured time includes building them.
    const model = part.train(new Folksonomy(training), (step, share) => {
      progress(step, share);
      if (now() - sampledAt < 0.02) return;
      sampledAt = now();
      memory.sample();
    });
    return { model, seconds: now() - start, workingBytes: memory.bytes() };
  },
});

/** Trains a recommender's models. One that several recommenders or seeds need is trained only once. */
export async function train(
  context: ComputeContext,
  { training, key }: IdentifiedTestSet,
  spec: RecommenderSpec,
): Promise<TimedModels> {
  const algorithm = algorithmNamed(spec.algorithm);
  const entries = trainingsOf(algorithm, spec.settings).map(async (model, index) => [
    model.part,
    await cachedTask(context, `${key} model ${model.key}`, trainTask, { training, spec, index }),
  ]);
  return Object.fromEntries(await Promise.all(entries)) as TimedModels;
}
