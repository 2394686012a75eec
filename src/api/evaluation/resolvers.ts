import { METRICS } from "../../basics/ranking-metrics.ts";
import { currentTestSet } from "../../compute/evaluation/current-test-set.ts";
import { methodsOf } from "../../evaluation/methods.ts";
import type { Plan } from "../../evaluation/plan.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import {
  differingResults,
  readManifest,
  writeManifest,
} from "../../reports/evaluation/evaluation-manifest.ts";
import { enumValueOf, planFrom, protocolFrom } from "./arguments.ts";
import {
  datasetsNamed,
  evaluateOn,
  repeatOn,
  stored,
  type EvaluationSource,
} from "./evaluations.ts";
import { findingsFields, findingsResolvers, tableOf } from "./findings.ts";
import { resultResolvers, resultsOf } from "./results.ts";

export interface ExperimentSource {
  readonly evaluations: readonly EvaluationSource[];
}

export type ExperimentPlanSource = Plan & { readonly datasets: readonly string[] };

export const resolvers: Resolvers = {
  ...resultResolvers,
  ...findingsResolvers,
  Query: {
    metrics: () =>
      METRICS.map(({ name, title, explanation }) => ({
        metric: enumValueOf(name),
        name,
        title,
        explanation,
      })),
    experimentPlan: (_, args) => ({ ...planFrom(args), datasets: [] }),
    manifestPlan(_, { manifest }) {
      const { plan, evaluations } = readManifest(manifest);
      return { ...plan, datasets: evaluations.map(({ dataset }) => String(dataset)) };
    },
    repeatExperiment: async (_, args, context) => ({
      evaluations: await repeatOn(context, await datasetsNamed(context, args.datasets), args),
    }),
  },
  Mutation: {
    async runEvaluation(_, args, context) {
      const datasets = await datasetsNamed(context, [args.dataset]);
      return (await stored(context, await evaluateOn(context, datasets, args)))[0];
    },
    async runExperiment(_, args, context) {
      const datasets = await datasetsNamed(context, args.datasets);
      return { evaluations: await stored(context, await evaluateOn(context, datasets, args)) };
    },
  },
  Dataset: {
    evaluate: async (dataset, args, context) => (await evaluateOn(context, [dataset], args))[0],
    repeatEvaluation: async (dataset, args, context) =>
      (await repeatOn(context, [dataset], args))[0],
    split: (dataset, args, context) =>
      currentTestSet(context, dataset, protocolFrom(args), args.validation),
  },
  ExperimentPlan: {
    recommenders: ({ recommenders }) =>
      recommenders.map(({ method, repeats }) => (repeats.length > 1 ? method : repeats[0].label)),
    methods: ({ recommenders }) =>
      methodsOf(
        recommenders.flatMap(({ method, repeats }) =>
          repeats.map(({ label }) => ({ label, method })),
        ),
      ).map(({ label }) => label),
  },
  Experiment: {
    table: ({ evaluations }, args, context) => tableOf(context, evaluations, args),
    manifest: async ({ evaluations }) =>
      writeManifest(await Promise.all(evaluations.map((one) => one.manifest()))),
  },
  Evaluation: {
    ...findingsFields,
    dataset: ({ dataset }) => dataset.name,
    split: ({ findings }) => findings.testSet,
    findings: (evaluation) => evaluation,
    results: (evaluation) =>
      resultsOf(evaluation).flatMap((result) =>
        "algorithm" in result ? { ...result, ...result.costs } : [],
      ),
    externalResults: (evaluation) =>
      resultsOf(evaluation).flatMap((result) => ("algorithm" in result ? [] : result)),
    manifest: async (evaluation) => writeManifest([await evaluation.manifest()]),
    matchesManifest: async (evaluation) => {
      const differing = await differingFromOriginal(evaluation);
      return differing && differing.length === 0;
    },
    differingResults: differingFromOriginal,
    manifestVersion: ({ original }) => original && String(original.version),
  },
};

async function differingFromOriginal(evaluation: EvaluationSource): Promise<string[] | undefined> {
  return evaluation.original && differingResults(await evaluation.manifest(), evaluation.original);
}
