import { hitsOf, measured, type Measure } from "../../evaluation/hits.ts";
import type { PlannedRecommender } from "../../evaluation/plan.ts";
import type { Rankings } from "../../evaluation/rankings.ts";
import { candidatesOf, type Search, type Trial } from "../../evaluation/search.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import { algorithmNamed } from "../../recommenders/registry.ts";
import type { ComputeContext } from "../services.ts";
import { defineTask, runTask } from "../task.ts";
import type { IdentifiedTestSet } from "./current-test-set.ts";
import { inTurn } from "./progress.ts";
import { affordableDepth, rankTestPosts } from "./rank-test-posts.ts";

/** Trials are ranked in batches, so that a large grid does not hold all its lists in memory at once. */
const MAX_LIST_ENTRIES_IN_BATCH = 2 ** 25;
const MAX_TRIALS_IN_BATCH = 256;

const STEP = "Searching settings";

const measureTask = defineTask({
  module: import.meta.url,
  lane: "heavy",
  name: "evaluation trial",
  run: (input: { testSet: TestSet; rankings: Rankings; measure: Measure }): number =>
    measured(hitsOf(input.testSet, input.rankings), input.measure),
});

/** For each recommender, scores every combination of settings on the validation split, with one seed. */
export async function searchSettings(
  context: ComputeContext,
  validation: IdentifiedTestSet,
  recommenders: readonly PlannedRecommender[],
  { grid, ...measure }: Search,
): Promise<Trial[][]> {
  const { threads } = context.workers;
  const candidates = recommenders.flatMap(
    ({ algorithm, settings: fixed, searched }, recommender) => {
      const all = searched.length > 0 ? candidatesOf(algorithmNamed(algorithm), fixed, grid) : [];
      return all.map((settings) => ({ recommender, spec: { algorithm, settings } }));
    },
  );
  const depth = affordableDepth(validation, measure.k, threads);
  const fitting = Math.floor(MAX_LIST_ENTRIES_IN_BATCH / (validation.tests.user.length * depth));
  const atOnce = Math.max(threads, Math.min(fitting, MAX_TRIALS_IN_BATCH));
  const batches = Array.from({ length: Math.ceil(candidates.length / atOnce) }, (_, batch) =>
    candidates.slice(batch * atOnce, (batch + 1) * atOnce).map(({ spec }) => spec),
  );

  const progress = (_: string, share: number): void => context.progress(STEP, share);
  // Quick shards end before they report, and a job would show no step while it waits for them.
  context.progress(STEP, 0);
  const byBatch = await inTurn(batches, { ...context, progress }, async (specs, own) => {
    const ranked = await rankTestPosts(own, validation, specs, depth);
    return Promise.all(
      ranked.map(({ rankings }) =>
        runTask(own, measureTask, { testSet: validation, rankings, measure }),
      ),
    );
  });
  const trials = recommenders.map((): Trial[] => []);
  for (const [index, score] of byBatch.flat().entries()) {
    const { recommender, spec } = candidates[index];
    trials[recommender].push({ settings: spec.settings, score });
  }
  return trials;
}
