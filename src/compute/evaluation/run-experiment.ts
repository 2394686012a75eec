import { setMaxListeners } from "node:events";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Outcome } from "../../evaluation/outcome.ts";
import { requireFewEnough, type Plan } from "../../evaluation/plan.ts";
import type { Predictions } from "../../evaluation/predictions.ts";
import { refuseUnless } from "../../evaluation/protocol.ts";
import { DEFAULT_DEPTH } from "../../evaluation/rankings.ts";
import { bestTrial, candidatesOf, type Search, type Trial } from "../../evaluation/search.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import { Names } from "../../folksonomy/names.ts";
import { algorithmNamed, specOf } from "../../recommenders/registry.ts";
import type { Dataset } from "../../store/datasets.ts";
import type { Services } from "../services.ts";
import type { DatasetVersion } from "../shards.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Caller } from "../workers.ts";
import { rankInShards } from "./rank-in-shards.ts";
import { matchTask, metricsTask } from "./report-tasks.ts";
import { TestBed } from "./test-bed.ts";

/** Test posts × tags in a list × recommenders: a gibibyte of lists. */
const MAX_LIST_ENTRIES = 2 ** 28;
/** The lists of the trials that a job has in the queue at one time. */
const QUEUED_LIST_ENTRIES = 2 ** 25;
const MAX_QUEUED_TRIALS = 256;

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

async function run(context: Context, experiment: Experiment): Promise<Outcome> {
  const { dataset, snapshot, plan, predictions } = experiment;
  checkLabels(experiment);
  const bed = await TestBed.open(context, snapshot, {
    protocol: plan.protocol,
    isValidation: false,
  });
  const { testSet } = bed;
  const depth = affordableDepth(testSet, plan.depth, plan.recommenders.length + predictions.length);
  const external = await Promise.all(
    predictions.map(({ label, lists }) =>
      context.workers.run(matchTask, { testSet, label, lists, depth }, context),
    ),
  );

  const trials = plan.search
    ? await trialsOf(context, experiment, plan.search)
    : plan.recommenders.map(() => []);
  const specs = plan.recommenders.map(({ algorithm, settings }, index) =>
    specOf({
      algorithm,
      ...(trials[index].length > 0 ? bestTrial(trials[index]).settings : settings),
    }),
  );
  const ranked = await rankInShards(context, versionOf(experiment), bed, specs, depth);
  const results = plan.recommenders.map(({ label }, index) => ({
    label,
    ...specs[index],
    ...ranked[index],
    trials: trials[index],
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

/** By recommender: the score of each combination of settings on a validation split of the training posts. */
async function trialsOf(
  context: Context,
  experiment: Experiment,
  { grid, metric, k }: Search,
): Promise<Trial[][]> {
  const { workers, shards } = context;
  const { protocol, recommenders } = experiment.plan;
  const candidates = recommenders.flatMap(({ algorithm, settings: fixed }, entrant) => {
    const all = candidatesOf(algorithmNamed(algorithm), fixed, grid);
    const isSearched = Object.keys(all[0]).some((name) => !(name in fixed));
    return isSearched ? all.map((settings) => ({ entrant, spec: { algorithm, settings } })) : [];
  });
  const bed = await TestBed.open(context, experiment.snapshot, { protocol, isValidation: true });
  const { testSet } = bed;
  const depth = affordableDepth(testSet, k, workers.threads);
  // A few at a time keep every thread busy without holding every model at once.
  const queued = Math.min(MAX_QUEUED_TRIALS, QUEUED_LIST_ENTRIES / (bed.testCount * depth));
  const atOnce = Math.max(workers.threads, shards ? Math.floor(queued) : 0);

  const trials = recommenders.map((): Trial[] => []);
  for (let done = 0; done < candidates.length; done += atOnce) {
    const batch = candidates.slice(done, done + atOnce);
    const specs = batch.map(({ spec }) => spec);
    const progress = (_: string, share: number): void =>
      context.progress("Searching settings", (done + share * batch.length) / candidates.length);
    const searching = { ...context, progress };
    const ranked = await rankInShards(searching, versionOf(experiment), bed, specs, depth);
    const metrics = await Promise.all(
      ranked.map(({ rankings }) => workers.run(metricsTask, { testSet, rankings, k }, context)),
    );
    for (const [index, { entrant, spec }] of batch.entries())
      trials[entrant].push({ settings: spec.settings, score: metrics[index][metric] });
  }
  return trials;
}

function versionOf({ dataset: { id, name }, snapshot: { version } }: Experiment): DatasetVersion {
  return { id, name, version };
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
