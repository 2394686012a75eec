import { hitsOf, measured, type Measure } from "../../evaluation/hits.ts";
import type { PlannedRecommender } from "../../evaluation/plan.ts";
import type { Rankings } from "../../evaluation/rankings.ts";
import { candidatesOf, type Search, type Trial } from "../../evaluation/search.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import { algorithmNamed } from "../../recommenders/registry.ts";
import type { Services } from "../services.ts";
import { defineTask } from "../task.ts";
import type { Caller } from "../workers.ts";
import type { IdentifiedTestSet } from "./current-test-set.ts";
import { inTurn } from "./progress.ts";
import { affordableDepth, rankTestPosts } from "./rank-test-posts.ts";

/** The lists of the trials that a job has in the queue at one time. */
const QUEUED_LIST_ENTRIES = 2 ** 25;
const MAX_QUEUED_TRIALS = 256;

const measureTask = defineTask({
  module: import.meta.url,
  lane: "heavy",
  name: "evaluation trial",
  run: (input: { testSet: TestSet; rankings: Rankings; measure: Measure }): number =>
    measured(hitsOf(input.testSet, input.rankings), input.measure),
});

/** By recommender: each combination's score on the validation split. Only its first seed is tried. */
export async function searchSettings(
  context: Services & Caller,
  validation: IdentifiedTestSet,
  recommenders: readonly PlannedRecommender[],
  { grid, ...measure }: Search,
): Promise<Trial[][]> {
  const { workers, shards } = context;
  const candidates = recommenders.flatMap(
    ({ algorithm, settings: fixed, searched }, recommender) => {
      const all = searched.length > 0 ? candidatesOf(algorithmNamed(algorithm), fixed, grid) : [];
      return all.map((settings) => ({ recommender, spec: { algorithm, settings } }));
    },
  );
  const depth = affordableDepth(validation, measure.k, workers.threads);
  // A few at a time keep every thread busy without holding every list at once.
  const queued = Math.min(
    MAX_QUEUED_TRIALS,
    QUEUED_LIST_ENTRIES / (validation.tests.user.length * depth),
  );
  const atOnce = Math.max(workers.threads, shards ? Math.floor(queued) : 0);
  const batches = Array.from({ length: Math.ceil(candidates.length / atOnce) }, (_, batch) =>
    candidates.slice(batch * atOnce, (batch + 1) * atOnce).map(({ spec }) => spec),
  );

  const progress = (_: string, share: number): void =>
    context.progress("Searching settings", share);
  const byBatch = await inTurn(batches, { ...context, progress }, async (specs, own) => {
    const ranked = await rankTestPosts(own, validation, specs, depth);
    return Promise.all(
      ranked.map(({ rankings }) =>
        workers.run(measureTask, { testSet: validation, rankings, measure }, own),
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
