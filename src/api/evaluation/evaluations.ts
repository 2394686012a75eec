import { refuseUnless, requireCount } from "../../basics/refuse.ts";
import { currentSnapshot } from "../../compute/current-snapshot.ts";
import { evaluate, type EvaluationInput } from "../../compute/evaluation/evaluate.ts";
import {
  encodeRunTask,
  fingerprintTask,
  manifestTask,
} from "../../compute/evaluation/report-tasks.ts";
import type { Snapshot } from "../../compute/snapshot.ts";
import { runTask } from "../../compute/task.ts";
import type { Outcome } from "../../evaluation/outcome.ts";
import type {
  DatasetEvaluateArgs,
  DatasetRepeatEvaluationArgs,
} from "../../generated/graphql/index.ts";
import {
  readManifest,
  writeManifest,
  type EvaluationManifest,
} from "../../reports/evaluation/evaluation-manifest.ts";
import { requireSameData } from "../../reports/manifest.ts";
import { datasetNamed, type Dataset } from "../../store/datasets.ts";
import { saveRuns, type EvaluationRun } from "../../store/results/evaluation-runs.ts";
import type { Context } from "../context.ts";
import { requireAtMost } from "../limits/limits.ts";
import { planFrom } from "./arguments.ts";
import { checkMethods, predictionsByDataset, predictionsOfRepeat } from "./predictions.ts";

const MAX_DATASETS = 16;

export interface EvaluationSource {
  readonly dataset: Dataset;
  readonly snapshot: Snapshot;
  readonly findings: Outcome;
  /** The outcome with lists of at least k tags. If the plan made shorter ones, this ranks again. */
  upTo(k: number): Promise<Outcome>;
  manifest(): Promise<EvaluationManifest>;
  /** The manifest that this is a repeat of. */
  readonly original?: EvaluationManifest;
  readonly run?: EvaluationRun;
}

export function datasetsNamed({ database }: Context, names: readonly string[]): Promise<Dataset[]> {
  refuseUnless(names.length > 0, "Name at least one data set.");
  requireAtMost("The number of data sets", names.length, MAX_DATASETS);
  refuseUnless(new Set(names).size === names.length, "An experiment takes each data set once.");
  return Promise.all(names.map((name) => datasetNamed(database.pool, name)));
}

export async function evaluateOn(
  context: Context,
  datasets: readonly Dataset[],
  args: DatasetEvaluateArgs,
): Promise<EvaluationSource[]> {
  const plan = planFrom(args);
  const predictions = predictionsByDataset(namesOf(datasets), args.predictions);
  checkMethods(plan, predictions[0]);
  const inputs: EvaluationInput[] = [];
  for (const [index, dataset] of datasets.entries()) {
    const snapshot = await currentSnapshot(context, dataset);
    inputs.push({ dataset, snapshot, plan, predictions: predictions[index] });
  }
  return sourcesOf(context, inputs);
}

/** A data set is known by its fingerprint, so it may have another name than in the manifest. */
export async function repeatOn(
  context: Context,
  datasets: readonly Dataset[],
  args: DatasetRepeatEvaluationArgs,
): Promise<EvaluationSource[]> {
  const { plan, evaluations } = readManifest(args.manifest);
  const given = predictionsByDataset(namesOf(datasets), args.predictions);
  const ownResults = plan.recommenders.flatMap(({ repeats }) => repeats).length;
  const inputs: (EvaluationInput & { original: EvaluationManifest })[] = [];
  for (const [index, dataset] of datasets.entries()) {
    const snapshot = await currentSnapshot(context, dataset);
    const fingerprint = await runTask(context, fingerprintTask, snapshot);
    const namesake = evaluations.filter((one) => one.dataset === dataset.name);
    const candidates = [...namesake, ...evaluations.slice(index), ...evaluations];
    const original = candidates.find((one) => one.fingerprint === fingerprint) ?? candidates[0];
    requireSameData(original, dataset.name, fingerprint);
    const labels = original.results.slice(ownResults).map(({ label }) => label);
    const predictions = predictionsOfRepeat(labels, given[index]);
    checkMethods(plan, predictions);
    inputs.push({ dataset, snapshot, plan, predictions, original });
  }
  const sources = await sourcesOf(context, inputs);
  return sources.map((source, index) => ({ ...source, original: inputs[index].original }));
}

/** Stores a run for each evaluation, all of them or none. */
export async function stored(
  context: Context,
  evaluations: readonly EvaluationSource[],
): Promise<EvaluationSource[]> {
  const unsaved = evaluations.map(async (evaluation) => {
    // One after the other, since starting a second thread takes longer than either usually does.
    const manifest = await evaluation.manifest();
    const encoded = await runTask(context, encodeRunTask, evaluation.findings);
    const { dataset, snapshot } = evaluation;
    return { dataset, version: snapshot.version, manifest: writeManifest([manifest]), ...encoded };
  });
  const runs = await saveRuns(context.database, await Promise.all(unsaved));
  return evaluations.map((evaluation, index) => ({ ...evaluation, run: runs[index] }));
}

async function sourcesOf(
  context: Context,
  inputs: readonly EvaluationInput[],
): Promise<EvaluationSource[]> {
  return (await evaluate(context, inputs)).map((outcome, index) => {
    const { dataset, snapshot, plan } = inputs[index];
    const byDepth = new Map([[plan.depth, Promise.resolve(outcome)]]);
    let manifest: Promise<EvaluationManifest> | undefined;
    return {
      dataset,
      snapshot,
      findings: outcome,
      manifest: () => (manifest ??= runTask(context, manifestTask, { outcome, snapshot })),
      upTo(k) {
        requireCount("k", k);
        // Doubling keeps the number of new rankings small, however many lengths a query asks for.
        const depth = plan.depth * 2 ** Math.max(0, Math.ceil(Math.log2(k / plan.depth)));
        if (!byDepth.has(depth)) {
          const deeper = evaluate(context, [{ ...inputs[index], plan: { ...plan, depth } }]);
          byDepth.set(
            depth,
            deeper.then(([one]) => one),
          );
        }
        return byDepth.get(depth) as Promise<Outcome>;
      },
    };
  });
}

function namesOf(datasets: readonly Dataset[]): string[] {
  return datasets.map(({ name }) => name);
}
