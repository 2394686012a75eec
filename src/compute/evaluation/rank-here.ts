import type { RecommenderSpec } from "../../recommenders/registry.ts";
import type { Services } from "../services.ts";
import type { Caller } from "../workers.ts";
import type { IdentifiedTestSet } from "./current-test-set.ts";
import { predict, type Ranked, type TestRange } from "./predict.ts";
import { groupsSharingModels, needsNoTraining } from "./shared-models.ts";
import { inTurn, together } from "./progress.ts";
import { train } from "./train.ts";

/** Many seeds would otherwise hold all their models in memory at once. */
const MIN_GROUPS_AT_ONCE = 8;

export function keyOfLists(
  { key }: IdentifiedTestSet,
  spec: RecommenderSpec,
  depth: number,
): string {
  return `${key} lists ${depth} ${JSON.stringify(spec)}`;
}

/** Trains the recommenders and asks them about the test posts, on this process's threads. */
export async function rankHere(
  context: Services & Caller,
  testSet: IdentifiedTestSet,
  specs: readonly RecommenderSpec[],
  depth: number,
  range?: TestRange,
): Promise<Ranked[]> {
  const ranked = new Map<RecommenderSpec, Ranked>();
  await inTurn(batchesOf(specs, context.workers.threads), context, async (batch, own) => {
    // All train before any predicts, so that each prediction is timed with every thread free.
    const models = await together(batch, own, (spec, caller) => train(caller, testSet, spec));
    await together(batch, own, async (spec, caller, index) => {
      const ask = (asker: Caller): Promise<Ranked> =>
        predict({ ...context, ...asker }, testSet, { spec, trained: models[index], depth, range });
      const key = keyOfLists(testSet, spec, depth);
      ranked.set(spec, await (range ? ask(caller) : context.cache.remember(key, caller, ask)));
    });
  });
  return specs.map((spec) => ranked.get(spec) as Ranked);
}

function batchesOf(specs: readonly RecommenderSpec[], threads: number): RecommenderSpec[][] {
  const groups = groupsSharingModels(specs);
  const size = Math.max(MIN_GROUPS_AT_ONCE, threads);
  const batches = [specs.filter(needsNoTraining)];
  for (let first = 0; first < groups.length; first += size) {
    batches.push(groups.slice(first, first + size).flat());
  }
  return batches.filter((batch) => batch.length > 0);
}
