import { readFile, writeFile } from "node:fs/promises";
import type { Context } from "../../api/context.ts";
import { requireFewPostRows } from "../../api/evaluation/arguments.ts";
import { FolkscopeError } from "../../basics/errors.ts";
import { refuseUnless, requireOneOf } from "../../basics/refuse.ts";
import { methodsOf } from "../../evaluation/methods.ts";
import type { Plan } from "../../evaluation/plan.ts";
import { labelOfPredictions, type Predictions } from "../../evaluation/predictions.ts";
import type { GridAxisInput, MeasureInput } from "../../generated/graphql/index.ts";
import { specOf, type RecommenderChoice } from "../../recommenders/registry.ts";
import { findDataset } from "../../store/datasets.ts";
import { enumValue } from "../options.ts";
import { queryData, queryDataset, type Placement } from "../query-data.ts";
import { say } from "../terminal.ts";
import type { OutputOptions } from "./output-options.ts";
import {
  deliver,
  fieldsOf,
  filesOfFolder,
  plotField,
  plotFiles,
  printedTables,
  tablesToPrint,
  type Texts,
} from "./outputs.ts";
import { outsidePredictions, testSetFor, type OutsideOptions } from "./outside-methods.ts";
import { protocolInput, type ProtocolOptions } from "./protocol-options.ts";

export interface EvaluateOptions extends ProtocolOptions, OutputOptions, OutsideOptions, Placement {
  readonly preset?: string;
  readonly seeds?: number;
  readonly search?: readonly GridAxisInput[];
  readonly searchBy?: MeasureInput;
  readonly repeat?: string;
  readonly out?: string;
}

/** What the API says that it is going to do. */
interface AnnouncedPlan extends Pick<Plan, "protocol" | "seeds" | "depth" | "search"> {
  readonly methods: readonly string[];
  readonly datasets: readonly string[];
}

interface Evaluation {
  readonly dataset: string;
  readonly plot: string;
  readonly run: { readonly id: number };
  readonly differingResults: readonly string[];
  readonly manifestVersion: string;
}

type Experiment = Texts & { readonly evaluations: readonly Evaluation[] };

const PLAN = "{ protocol seeds depth search methods datasets }";
const DESIGN = {
  variables: `$recommenders: [RecommenderInput!], $preset: EvaluationPreset, $protocol: ProtocolInput,
    $search: SearchInput, $seeds: Int, $depth: Int`,
  arguments: `recommenders: $recommenders, preset: $preset, protocol: $protocol, search: $search,
    seeds: $seeds, depth: $depth`,
};

export async function runExperiment(
  context: Context,
  names: string,
  recommenders: readonly RecommenderChoice[],
  options: EvaluateOptions,
): Promise<void> {
  // The library's message for a misspelt name is shorter than GraphQL's.
  for (const choice of recommenders) specOf(choice);
  const datasets = await datasetsIn(context, names);
  const design = {
    recommenders,
    preset: options.preset && enumValue(options.preset),
    protocol: protocolInput(options),
    search: options.search && { grid: options.search, ...options.searchBy },
    seeds: options.seeds,
    depth: longestList(options),
  };
  const { plan } = await queryData<{ plan: AnnouncedPlan }>(
    context,
    `query (${DESIGN.variables}) { plan: experimentPlan(${DESIGN.arguments}) ${PLAN} }`,
    design,
  );
  const { predictions, selection, finish } = await prepare(context, datasets, plan, options);
  const { experiment } = await queryData<{ experiment: Experiment }>(
    context,
    `mutation ($datasets: [String!]!, $predictions: [PredictionsInput!], ${DESIGN.variables}) {
      experiment: runExperiment(datasets: $datasets, predictions: $predictions, ${DESIGN.arguments})
        ${selection("run { id }")}
    }`,
    { datasets, predictions, ...design },
    options,
  );
  await finish(experiment);
  const [{ run }, ...others] = experiment.evaluations;
  if (others.length === 0)
    return say(`Stored as run ${run.id}. To run it again, use --repeat ${run.id}.`);
  say(
    `Stored as ${experiment.evaluations.map((one) => `run ${one.run.id} of ${one.dataset}`).join(", ")}.`,
  );
}

export async function repeatExperiment(
  context: Context,
  names: string,
  runOrFile: string,
  options: EvaluateOptions,
): Promise<void> {
  const datasets = await datasetsIn(context, names);
  const manifest = /^\d{1,9}$/.test(runOrFile)
    ? await storedManifest(context, datasets, Number(runOrFile))
    : new TextDecoder().decode(await readFile(runOrFile));
  const { plan } = await queryData<{ plan: AnnouncedPlan }>(
    context,
    `query ($manifest: String!) { plan: manifestPlan(manifest: $manifest) ${PLAN} }`,
    { manifest },
  );
  const { predictions, selection, finish } = await prepare(context, datasets, plan, options);
  const { experiment } = await queryData<{ experiment: Experiment }>(
    context,
    `query ($datasets: [String!]!, $manifest: String!, $predictions: [PredictionsInput!]) {
      experiment: repeatExperiment(datasets: $datasets, manifest: $manifest, predictions: $predictions)
        ${selection("differingResults manifestVersion")}
    }`,
    { datasets, manifest, predictions },
    options,
  );
  await finish(experiment);
  const differing = experiment.evaluations
    .filter(({ differingResults }) => differingResults.length > 0)
    .map(({ dataset, differingResults }) => `${differingResults.join(", ")} on ${dataset}`);
  if (differing.length > 0) {
    const original = `the original run, which version ${experiment.evaluations[0].manifestVersion} made`;
    throw new FolkscopeError(
      "CONFLICT",
      `These lists differ from those of ${original}: ${differing.join("; ")}.`,
    );
  }
  const part =
    datasets.length < plan.datasets.length
      ? `, on ${datasets.length} of its ${plan.datasets.length} data sets`
      : "";
  say(`Every list is the same as in the original run${part}.`);
}

/** Finds the mistakes in the options first, since one that showed after training would waste it. */
async function prepare(
  context: Context,
  datasets: readonly string[],
  plan: AnnouncedPlan,
  options: EvaluateOptions,
): Promise<{
  predictions: Predictions[];
  selection: (ofEvaluation: string) => string;
  finish: (experiment: Experiment) => Promise<void>;
}> {
  const outputs = [
    ...tablesToPrint(options),
    ...(options.out === undefined
      ? []
      : await filesOfFolder(options.out, options, plan.search !== null)),
  ];
  const depth = Math.max(plan.depth, longestList(options));
  const predictions = await outsidePredictions(context, datasets, { ...plan, depth }, options);
  const outside = methodsOf(
    predictions.map((one) => ({ label: labelOfPredictions(one), method: one.label })),
  );
  const labels = [...plan.methods, ...outside.map(({ label }) => label)];
  if (options.baseline !== undefined) requireOneOf("result labelled", options.baseline, labels);
  if (printedTables(options).includes("posts")) {
    const testSets = await Promise.all(
      datasets.map((name) => testSetFor(context, name, plan.protocol)),
    );
    requireFewPostRows(
      testSets.reduce((sum, { tests }) => sum + tests.user.length * labels.length, 0),
    );
  }
  const plots = await plotFiles(datasets, options);
  const plot = plots[0].length > 0 ? plotField(options) : "";
  return {
    predictions,
    selection: (fields) => `{ ${fieldsOf(outputs)} evaluations { dataset ${plot} ${fields} } }`,
    async finish(experiment) {
      await deliver(outputs, experiment);
      for (const [index, paths] of plots.entries()) {
        for (const path of paths) await writeFile(path, experiment.evaluations[index].plot);
      }
    },
  };
}

function longestList({ k = 1, measures = [] }: OutputOptions): number {
  return Math.max(k, ...measures.map((measure) => measure.k));
}

/** Commas stand between data sets, unless one has that very name. */
async function datasetsIn({ database }: Context, names: string): Promise<string[]> {
  if (!names.includes(",") || (await findDataset(database.pool, names))) return [names];
  return names.split(",").map((name) => name.trim());
}

async function storedManifest(
  context: Context,
  [dataset, ...others]: readonly string[],
  id: number,
): Promise<string> {
  refuseUnless(
    others.length === 0,
    "A run belongs to one data set. Repeat several from their manifest.json.",
  );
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
