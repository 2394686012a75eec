import { setMaxListeners } from "node:events";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Outcome } from "../../evaluation/outcome.ts";
import { requireFewEnough, type Entrant, type Plan } from "../../evaluation/plan.ts";
import type { Predictions } from "../../evaluation/predictions.ts";
import { refuseUnless, type Protocol } from "../../evaluation/protocol.ts";
import { DEFAULT_DEPTH } from "../../evaluation/rankings.ts";
import { bestTrial, candidatesOf, type Search, type Trial } from "../../evaluation/search.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import { Names } from "../../folksonomy/names.ts";
import { algorithmNamed, specOf } from "../../recommenders/registry.ts";
import type { Dataset } from "../../store/datasets.ts";
import type { Services } from "../services.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Caller } from "../workers.ts";
import { matchTask, metricsTask } from "./report-tasks.ts";
import { splitTask, validationSplitTask } from "./tasks.ts";
import { TestBed } from "./test-bed.ts";

/** Test posts × tags in a list × recommenders: a gibibyte of lists. */
const MAX_LIST_ENTRIES = 2 ** 28;

export interface Experiment {
  readonly dataset: Dataset;
  readonly snapshot: Snapshot;
  readonly plan: Plan;
  readonly predictions: readonly Predictions[];
}

type Context = Services & Caller;

export async function runExperiment(context: Context, experiment: Experiment): Promise<Outcome> {
  // One recommender's failure stops the others.
  const finished = new AbortController();
  const signal = AbortSignal.any([context.signal, finished.signal]);
  setMaxListeners(0, signal);
  try {
    return await run({ ...context, signal }, experiment);
  } finally {
    finished.abort();
  }
}

export function currentTestSet(
  context: Context,
  snapshot: Snapshot,
  protocol: Protocol,
): Promise<TestSet> {
  return context.cache.remember(keyOf(snapshot, protocol), context, (caller) =>
    context.workers.run(splitTask, { data: snapshot.data, protocol }, caller),
  );
}

async function run(context: Context, experiment: Experiment): Promise<Outcome> {
  const { dataset, snapshot, plan, predictions } = experiment;
  checkLabels(experiment);
  const testSet = await currentTestSet(context, snapshot, plan.protocol);
  const depth = affordableDepth(testSet, plan.depth, plan.recommenders.length + predictions.length);
  const external = await Promise.all(
    predictions.map(({ label, lists }) =>
      context.workers.run(matchTask, { testSet, label, lists, depth }, context),
    ),
  );

  const searches: Trial[][] = [];
  for (const entrant of plan.recommenders) {
    searches.push(
      plan.search ? await trialsOf(context, experiment, testSet, entrant, plan.search) : [],
    );
  }
  const specs = plan.recommenders.map(({ algorithm, settings }, index) =>
    specOf({
      algorithm,
      ...(searches[index].length > 0 ? bestTrial(searches[index]).settings : settings),
    }),
  );
  const ranked = await new TestBed(context, keyOf(snapshot, plan.protocol), testSet).rank(
    specs,
    depth,
    context,
  );
  const results = plan.recommenders.map(({ label }, index) => ({
    label,
    ...specs[index],
    ...ranked[index],
    trials: searches[index],
  }));
  return {
    dataset: dataset.name,
    isSimulated: dataset.simulated,
    plan,
    testSet,
    results,
    external,
  };
}

/** The score of each combination of settings on a validation split of the training posts. */
async function trialsOf(
  context: Context,
  { snapshot, plan: { protocol } }: Experiment,
  testSet: TestSet,
  { label, algorithm, settings: fixed }: Entrant,
  { grid, metric, k }: Search,
): Promise<Trial[]> {
  const { cache, workers, signal } = context;
  const candidates = candidatesOf(algorithmNamed(algorithm), fixed, grid);
  if (Object.keys(candidates[0]).every((name) => name in fixed)) return [];
  const key = `${keyOf(snapshot, protocol)} validation`;
  const validation = await cache.remember(key, context, (caller) =>
    workers.run(validationSplitTask, { testSet, protocol }, caller),
  );
  const bed = new TestBed(context, key, validation);
  const depth = affordableDepth(validation, k, workers.threads);
  const trials: Trial[] = [];
  const progress = (): void =>
    context.progress(`Searching settings of ${label}`, trials.length / candidates.length);
  // A few at a time keep every thread busy without holding every model at once.
  while (trials.length < candidates.length) {
    const specs = candidates
      .slice(trials.length, trials.length + workers.threads)
      .map((settings) => ({ algorithm, settings }));
    const ranked = await bed.rank(specs, depth, { signal, progress });
    for (const [index, { rankings }] of ranked.entries()) {
      const metrics = await workers.run(metricsTask, { testSet: validation, rankings, k }, context);
      trials.push({ settings: specs[index].settings, score: metrics[metric] });
    }
  }
  return trials;
}

function keyOf(snapshot: Snapshot, protocol: Protocol): string {
  return `${snapshot.key} evaluation ${JSON.stringify(protocol)}`;
}

function checkLabels({ plan, predictions }: Experiment): void {
  requireFewEnough(plan.recommenders.length + predictions.length);
  const labels = new Set(plan.recommenders.map(({ label }) => label));
  for (const { label } of predictions) {
    refuseUnless(
      label !== "" && !labels.has(label),
      `Predictions need a label of their own, which "${label}" is not.`,
    );
    labels.add(label);
  }
  refuseUnless(labels.size > 0, "Name at least one recommender, a preset or some predictions.");
}

/** A list cannot be longer than the vocabulary, so no k costs more than that. */
function affordableDepth({ training, tests }: TestSet, wanted: number, lists: number): number {
  const depth = Math.min(wanted, Math.max(DEFAULT_DEPTH, new Names(training.vocabulary.tags).size));
  if (tests.user.length * depth * lists <= MAX_LIST_ENTRIES) return depth;
  throw new FolkscopeError(
    "LIMIT_EXCEEDED",
    `${tests.user.length} test posts × ${depth} tags × ${lists} recommenders is above the limit of ` +
      `${MAX_LIST_ENTRIES} list entries. Ask for a smaller k, fewer recommenders or a sample of users.`,
  );
}
