import { access, readFile } from "node:fs/promises";
import { parse } from "node:path";
import { pathToFileURL } from "node:url";
import type { Context } from "../../api/context.ts";
import { requireConfidence, requireFewPostRows, searchOf } from "../../api/evaluation/arguments.ts";
import { FolkscopeError } from "../../basics/errors.ts";
import { planOf, type Plan } from "../../evaluation/plan.ts";
import type { Predictions } from "../../evaluation/predictions.ts";
import { refuseUnless, requireOneOf } from "../../evaluation/protocol.ts";
import { DEFAULT_DEPTH } from "../../evaluation/rankings.ts";
import type { GridAxisInput, MeasureInput } from "../../generated/graphql/index.ts";
import type { RecommenderChoice } from "../../recommenders/registry.ts";
import { readManifest } from "../../reports/evaluation/evaluation-manifest.ts";
import { enumValue } from "../options.ts";
import { queryData, queryDataset, type Placement } from "../query-data.ts";
import { say } from "../terminal.ts";
import { deliver, outputsOf, type OutputOptions } from "./outputs.ts";
import { ownAlgorithmTask } from "./own-algorithm.ts";
import { protocolInput, type ProtocolOptions } from "./protocol-options.ts";
import { protocolFrom, testSetFor } from "./test-set-for.ts";

export interface EvaluateOptions extends ProtocolOptions, OutputOptions, Placement {
  readonly preset?: string;
  readonly search?: readonly GridAxisInput[];
  readonly searchBy?: MeasureInput;
  readonly module?: readonly string[];
  readonly predictions?: readonly string[];
  readonly repeat?: string;
}

type Texts = Readonly<Record<`text${number}`, string>>;

export async function runEvaluation(
  context: Context,
  dataset: string,
  recommenders: readonly RecommenderChoice[],
  options: EvaluateOptions,
): Promise<void> {
  const preset = options.preset ? "PAPER" : null;
  const search = options.search && { grid: options.search, ...options.searchBy };
  // The API makes the same plan; this one lets modules run on its split and finds mistakes early.
  const plan = planOf({
    recommenders,
    preset,
    protocol: protocolFrom(options),
    search: search && searchOf(search),
    depth: Math.max(DEFAULT_DEPTH, options.k, ...(options.measures ?? []).map(({ k }) => k)),
  });
  const { predictions, fields, finish } = await prepare(context, dataset, plan, options);
  const { runEvaluation: evaluation } = await queryData<{
    runEvaluation: Texts & { run: { id: number } };
  }>(
    context,
    `mutation ($dataset: String!, $recommenders: [RecommenderInput!]!, $preset: EvaluationPreset,
               $protocol: ProtocolInput, $search: SearchInput, $predictions: [PredictionsInput!]) {
      runEvaluation(dataset: $dataset, recommenders: $recommenders, preset: $preset,
                    protocol: $protocol, search: $search, predictions: $predictions) {
        run { id } ${fields}
      }
    }`,
    { dataset, recommenders, preset, protocol: protocolInput(options), search, predictions },
    options,
  );
  await finish(evaluation);
  say(`Stored as run ${evaluation.run.id}. To run it again, use --repeat ${evaluation.run.id}.`);
}

export async function repeatEvaluation(
  context: Context,
  dataset: string,
  runOrFile: string,
  options: EvaluateOptions,
): Promise<void> {
  const text = /^\d{1,9}$/.test(runOrFile)
    ? await storedManifest(context, dataset, Number(runOrFile))
    : new TextDecoder().decode(await readFile(runOrFile));
  const { manifest, plan } = readManifest(text);
  const { predictions, fields, finish } = await prepare(context, dataset, plan, options);
  const { repeatEvaluation: evaluation } = await queryDataset<{
    repeatEvaluation: Texts & { matchesManifest: boolean };
  }>(
    context,
    `query ($dataset: String!, $manifest: String!, $predictions: [PredictionsInput!]) {
      dataset(name: $dataset) {
        repeatEvaluation(manifest: $manifest, predictions: $predictions) { matchesManifest ${fields} }
      }
    }`,
    { dataset, manifest: text, predictions },
    options,
  );
  await finish(evaluation);
  if (evaluation.matchesManifest) return say("Every list is the same as in the original run.");
  throw new FolkscopeError(
    "CONFLICT",
    `The lists differ from those of the original run, which version ${manifest.version} made.`,
  );
}

/** Finds the mistakes in the options first, since one that showed after training would waste it. */
async function prepare(
  context: Context,
  dataset: string,
  plan: Plan,
  options: EvaluateOptions,
): Promise<{
  predictions: Predictions[];
  fields: string;
  finish: (texts: Texts) => Promise<void>;
}> {
  requireConfidence(options.confidence);
  const outputs = await outputsOf(options, plan.search !== null);
  const predictions = await predictionsFrom(context, dataset, plan, options);
  const labels = [...plan.recommenders, ...predictions].map(({ label }) => label);
  refuseUnless(
    labels.length > 0,
    "Name some recommenders, such as MP_UR BLL_C, or use --preset paper.",
  );
  if (options.baseline !== undefined) requireOneOf("result labelled", options.baseline, labels);
  if (options.table.map(enumValue).includes("POSTS")) {
    requireFewPostRows(await testSetFor(context, dataset, plan.protocol), labels.length);
  }
  return {
    predictions,
    fields: outputs.map(({ field }, index) => `text${index}: ${field}`).join("\n"),
    finish: (texts) =>
      deliver(
        outputs,
        outputs.map((_, index) => texts[`text${index}`]),
      ),
  };
}

async function predictionsFrom(
  context: Context,
  dataset: string,
  { protocol, depth }: Plan,
  options: EvaluateOptions,
): Promise<Predictions[]> {
  const predictions: Predictions[] = [];
  for (const path of options.predictions ?? []) {
    const { readPredictions } = await import("../../importing/read-predictions.ts");
    predictions.push({ label: parse(path).name, lists: await readPredictions(path) });
  }
  for (const path of options.module ?? []) {
    await access(path);
    const input = {
      url: pathToFileURL(path).href,
      testSet: await testSetFor(context, dataset, protocol),
      depth,
    };
    predictions.push(await context.workers.run(ownAlgorithmTask, input, context));
  }
  return predictions;
}

async function storedManifest(context: Context, dataset: string, id: number): Promise<string> {
  const { run } = await queryDataset<{ run: { manifest: string } | null }>(
    context,
    "query ($dataset: String!, $id: Int!) { dataset(name: $dataset) { run(id: $id) { manifest } } }",
    { dataset, id },
  );
  if (run) return run.manifest;
  throw new FolkscopeError(
    "NOT_FOUND",
    `"${dataset}" has no run ${id}. \`folkscope runs\` lists those it has.`,
  );
}
