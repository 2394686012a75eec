// An evaluation splits the posts, searches settings, ranks tags for the test posts and scores the lists.
import { setMaxListeners } from "node:events";
import type { ExternalResult, Outcome, RecommenderResult } from "../../evaluation/outcome.ts";
import type { Plan, PlannedRecommender } from "../../evaluation/plan.ts";
import {
  labelOfPredictions,
  matchPredictions,
  type Predictions,
} from "../../evaluation/predictions.ts";
import type { Rankings } from "../../evaluation/rankings.ts";
import { scoreLists, type ListScores } from "../../evaluation/score-lists.ts";
import { bestTrial, type Trial } from "../../evaluation/search.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import { algorithmNamed, specOf } from "../../recommenders/registry.ts";
import type { Dataset } from "../../store/datasets.ts";
import type { ComputeContext } from "../services.ts";
import type { Snapshot } from "../snapshot.ts";
import { defineTask, runTask } from "../task.ts";
import { splitSnapshot, type IdentifiedTestSet } from "./current-test-set.ts";
import { inTurn, withProgressRange } from "./progress.ts";
import { affordableDepth, rankTestPosts } from "./rank-test-posts.ts";
import { searchSettings } from "./search-settings.ts";

/** One plan on one version of one data set. */
export interface EvaluationInput {
  readonly dataset: Dataset;
  readonly snapshot: Snapshot;
  readonly plan: Plan;
  readonly predictions: readonly Predictions[];
}

/** An evaluation whose posts have been split. */
interface Prepared extends EvaluationInput {
  readonly testSet: IdentifiedTestSet;
  readonly validation: IdentifiedTestSet | null;
  readonly depth: number;
  readonly external: readonly ExternalResult[];
}

/** All data sets are split before any training, so that a mistake in the last one wastes no time. */
export async function evaluate(
  context: ComputeContext,
  inputs: readonly EvaluationInput[],
): Promise<Outcome[]> {
  // When one recommender fails, aborting this stops the work on all the others.
  const finished = new AbortController();
  const signal = AbortSignal.any([context.signal, finished.signal]);
  setMaxListeners(0, signal);
  try {
    const prepared = await inTurn(inputs, { ...context, signal }, (input, own) =>
      split(own, input),
    );
    return await inTurn(prepared, { ...context, signal }, (input, own) => rankAndScore(own, input));
  } finally {
    finished.abort();
  }
}

/** Splits the posts, and scores the predictions that came from elsewhere. */
async function split(context: ComputeContext, input: EvaluationInput): Promise<Prepared> {
  const { dataset, snapshot, plan, predictions } = input;
  const wanted = { dataset, snapshot, protocol: plan.protocol };
  const testSet = await splitSnapshot(context, { ...wanted, isValidation: false });
  const validation =
    plan.search && (await splitSnapshot(context, { ...wanted, isValidation: true }));
  const results = plan.recommenders.flatMap(({ repeats }) => repeats).length + predictions.length;
  const depth = affordableDepth(testSet, plan.depth, results);
  const external = await Promise.all(
    predictions.map((one) => runTask(context, matchTask, { testSet, predictions: one, depth })),
  );
  return { ...input, testSet, validation, depth, external };
}

async function rankAndScore(context: ComputeContext, prepared: Prepared): Promise<Outcome> {
  const { dataset, plan, testSet, validation, depth, external } = prepared;
  const { search, recommenders } = plan;
  const searchShare = search ? 0.5 : 0;
  const trials =
    search && validation
      ? await searchSettings(
          withProgressRange(context, 0, searchShare),
          validation,
          recommenders,
          search,
        )
      : [];
  const repeats = recommenders.flatMap((recommender, index) =>
    repeatsOf(recommender, trials[index] ?? []),
  );
  const specs = repeats.map(({ algorithm, settings }) => ({ algorithm, settings }));
  const ranked = await rankTestPosts(
    withProgressRange(context, searchShare, 1),
    testSet,
    specs,
    depth,
  );
  const lists = ranked.map(({ rankings }, index) => ({
    rankings,
    algorithm: specs[index].algorithm,
  }));
  const scored = await runTask(context, scoreTask, { testSet, lists });

  const results = repeats.map((repeat, index): RecommenderResult => {
    const notice =
      [ranked[index].notice, scored[index].notice].filter(Boolean).join(" ") || undefined;
    return { ...repeat, ...ranked[index], ...scored[index], notice };
  });
  const { tests, historyLengths, resourcePosts, laterPosts, isTied } = testSet;
  return {
    dataset: dataset.name,
    isSimulated: dataset.simulated,
    protocol: plan.protocol,
    searchedBy: search && { metric: search.metric, k: search.k },
    depth: plan.depth,
    trainingPosts: testSet.training.posts.user.length,
    posts: { user: tests.user, historyLengths, resourcePosts, laterPosts, isTied },
    results: [...results, ...external],
    plan,
    testSet,
  };
}

/** The recommender with the settings that its search chose, once for each of its seeds. */
function repeatsOf(
  { algorithm, settings, searched, method, repeats }: PlannedRecommender,
  trials: readonly Trial[],
): Omit<RecommenderResult, keyof ListScores | "rankings" | "costs">[] {
  const best = trials.length > 0 ? Object.entries(bestTrial(trials).settings) : [];
  const chosen = Object.fromEntries(best.filter(([name]) => searched.includes(name)));
  return repeats.map(({ label, seed }) => {
    const choice = { algorithm, ...settings, ...chosen, seed };
    return { label, method, seed, ...specOf(choice), trials, chosen };
  });
}

const matchTask = defineTask({
  module: import.meta.url,
  lane: "heavy",
  name: "evaluation predictions",
  run(input: { testSet: TestSet; predictions: Predictions; depth: number }): ExternalResult {
    const { testSet, predictions, depth } = input;
    const label = labelOfPredictions(predictions);
    const { missingLists, unusedLists, ...rankings } = matchPredictions(
      testSet,
      label,
      predictions.lists,
      depth,
    );
    const names = { label, method: predictions.label, seed: predictions.seed ?? null };
    return { ...names, rankings, ...scoreLists(testSet, rankings), missingLists, unusedLists };
  },
});

const scoreTask = defineTask({
  module: import.meta.url,
  lane: "heavy",
  name: "evaluation scoring",
  run: (input: {
    testSet: TestSet;
    lists: { rankings: Rankings; algorithm: string }[];
  }): ListScores[] =>
    input.lists.map(({ rankings, algorithm }) =>
      scoreLists(input.testSet, rankings, algorithmNamed(algorithm)),
    ),
});
