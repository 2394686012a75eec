import type { GraphQLResolveInfo } from "graphql";
import { currentSnapshot } from "../../compute/current-snapshot.ts";
import {
  fingerprintTask,
  manifestTask,
  storedResultsTask,
} from "../../compute/evaluation/report-tasks.ts";
import { runExperiment } from "../../compute/evaluation/run-experiment.ts";
import type { Snapshot } from "../../compute/snapshot.ts";
import type { Outcome } from "../../evaluation/outcome.ts";
import { planOf } from "../../evaluation/plan.ts";
import { refuseUnless } from "../../evaluation/protocol.ts";
import type {
  DatasetEvaluateArgs,
  DatasetRepeatEvaluationArgs,
} from "../../generated/graphql/index.ts";
import {
  readManifest,
  type EvaluationManifest,
} from "../../reports/evaluation/evaluation-manifest.ts";
import { requireSameData } from "../../reports/manifest.ts";
import type { Dataset } from "../../store/datasets.ts";
import { saveRun, type EvaluationRun } from "../../store/results/evaluation-runs.ts";
import type { Context } from "../context.ts";
import { depthNeeded, givenProtocol, requireDepth, searchOf } from "./arguments.ts";

export interface EvaluationSource {
  readonly outcome: Outcome;
  readonly snapshot: Snapshot;
  /** The manifest that this is a repeat of. */
  readonly original?: EvaluationManifest;
  readonly run?: EvaluationRun;
}

export async function evaluate(
  dataset: Dataset,
  { recommenders, preset, protocol, search, predictions }: DatasetEvaluateArgs,
  context: Context,
  info: GraphQLResolveInfo,
): Promise<EvaluationSource> {
  const plan = planOf({
    recommenders,
    preset,
    protocol: givenProtocol(protocol),
    search: search && searchOf(search),
    depth: depthNeeded(info),
  });
  const snapshot = await currentSnapshot(context, dataset);
  const outcome = await runExperiment(context, {
    dataset,
    snapshot,
    plan,
    predictions: predictions ?? [],
  });
  return { outcome, snapshot };
}

export async function repeatEvaluation(
  dataset: Dataset,
  args: DatasetRepeatEvaluationArgs,
  context: Context,
  info: GraphQLResolveInfo,
): Promise<EvaluationSource> {
  const { manifest: original, plan } = readManifest(args.manifest);
  requireDepth(plan, depthNeeded(info));
  const predictions = original.results.slice(plan.recommenders.length).map(({ label }) => {
    const given = args.predictions?.find((predictions) => predictions.label === label);
    refuseUnless(
      given !== undefined,
      `The experiment had the predictions "${label}". Give them again.`,
    );
    return given;
  });
  refuseUnless(
    predictions.length === (args.predictions?.length ?? 0),
    "A repeat takes only the predictions that the experiment had.",
  );
  const snapshot = await currentSnapshot(context, dataset);
  requireSameData(
    original,
    dataset.name,
    await context.workers.run(fingerprintTask, snapshot, context),
  );
  const outcome = await runExperiment(context, { dataset, snapshot, plan, predictions });
  return { outcome, snapshot, original };
}

export async function stored(
  evaluation: EvaluationSource,
  dataset: Dataset,
  context: Context,
): Promise<EvaluationSource> {
  const [manifest, results] = await Promise.all([
    manifestText(evaluation, context),
    context.workers.run(storedResultsTask, evaluation.outcome, context),
  ]);
  const run = await saveRun(context.database, dataset, evaluation.snapshot.version, {
    manifest,
    results: JSON.stringify(results),
  });
  return { ...evaluation, run };
}

export async function manifestText(
  evaluation: EvaluationSource,
  context: Context,
): Promise<string> {
  return (
    evaluation.run?.manifest ??
    `${JSON.stringify(await manifestOf(evaluation, context), null, 2)}\n`
  );
}

export function manifestOf(
  { outcome, snapshot }: EvaluationSource,
  context: Context,
): Promise<EvaluationManifest> {
  return context.workers.run(manifestTask, { outcome, snapshot }, context);
}
