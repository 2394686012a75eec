import { currentSnapshot } from "../../compute/current-snapshot.ts";
import {
  comparisonsTask,
  plotTask,
  tableTask,
  type StoredResult,
} from "../../compute/evaluation/report-tasks.ts";
import { currentTestSet } from "../../compute/evaluation/current-test-set.ts";
import { allResults } from "../../evaluation/outcome.ts";
import { protocolOf, refuseUnless } from "../../evaluation/protocol.ts";
import type { Measure } from "../../evaluation/significance.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import { datasetNamed } from "../../store/datasets.ts";
import { deleteRun, type EvaluationRun } from "../../store/results/evaluation-runs.ts";
import { requireAtMost } from "../limits/limits.ts";
import {
  givenProtocol,
  inferenceOf,
  measureOf,
  requireFewPostRows,
  requireOffset,
} from "./arguments.ts";
import { evaluate, manifestOf, manifestText, repeatEvaluation, stored } from "./experiments.ts";
import { resultResolvers } from "./results.ts";

export type RunSource = EvaluationRun;
export type StoredResultSource = StoredResult;

const DEFAULT_MEASURES: readonly Measure[] = [
  { metric: "f1", k: 5 },
  { metric: "mrr", k: 10 },
  { metric: "map", k: 10 },
  { metric: "ndcg", k: 10 },
];
const MAX_MEASURES = 70;
const MAX_CURVE_LENGTH = 100;

export const resolvers: Resolvers = {
  ...resultResolvers,
  Dataset: {
    evaluate,
    repeatEvaluation,
    async split(dataset, args, context) {
      const protocol = protocolOf(givenProtocol(args.protocol));
      return currentTestSet(context, await currentSnapshot(context, dataset), protocol);
    },
    async runs({ id: datasetId }, { ids, first, offset }, { database }) {
      requireOffset(offset);
      const { evaluationRun } = await database.prisma();
      return evaluationRun.findMany({
        where: { datasetId, id: ids ? { in: [...ids] } : {} },
        orderBy: { id: "desc" },
        take: first,
        skip: offset,
      });
    },
    run: async ({ id: datasetId }, { id }, { database }) =>
      (await database.prisma()).evaluationRun.findFirst({ where: { datasetId, id } }),
  },
  Mutation: {
    async runEvaluation(_, args, context, info) {
      const dataset = await datasetNamed(context.database.pool, args.dataset);
      return stored(await evaluate(dataset, args, context, info), dataset, context);
    },
    async deleteRun(_, { dataset, id }, { database }) {
      await deleteRun(database, await datasetNamed(database.pool, dataset), id);
      return id;
    },
  },
  Evaluation: {
    testPosts: ({ outcome }) => outcome.testSet.tests.user.length,
    split: ({ outcome }) => outcome.testSet,
    results: ({ outcome: { results, testSet } }) =>
      results.map((result) => ({ ...result, ...result.costs, testSet })),
    externalResults: ({ outcome: { external, testSet } }) =>
      external.map((result) => ({ ...result, testSet })),
    async comparisons({ outcome }, args, context) {
      const input = { outcome, baseline: args.baseline, ...measureOf(args), ...inferenceOf(args) };
      const labels = allResults(outcome).map(({ label }) => label);
      return (await context.workers.run(comparisonsTask, input, context)).map((comparison) => ({
        ...comparison,
        first: labels[comparison.first],
        second: labels[comparison.second],
      }));
    },
    table({ outcome }, { of, format, k, intervals, baseline, ...args }, context) {
      const measures = args.measures?.length ? args.measures.map(measureOf) : DEFAULT_MEASURES;
      requireAtMost("The number of measures", measures.length, MAX_MEASURES);
      requireAtMost("A table's k", k, MAX_CURVE_LENGTH);
      if (of === "POSTS") requireFewPostRows(outcome.testSet, allResults(outcome).length);
      const options = { measures, k, intervals, baseline, ...inferenceOf(args) };
      return context.workers.run(tableTask, { outcome, of, format, options }, context);
    },
    precisionRecallPlot({ outcome }, { k }, context) {
      requireAtMost("A plot's k", k, MAX_CURVE_LENGTH);
      return context.workers.run(plotTask, { outcome, k }, context);
    },
    manifest: (evaluation, _, context) => manifestText(evaluation, context),
    async matchesManifest(evaluation, _, context) {
      const { original } = evaluation;
      if (!original) return null;
      const { results } = await manifestOf(evaluation, context);
      return results.every(({ lists }, index) => lists === original.results[index]?.lists);
    },
  },
  Run: { results: ({ results }) => JSON.parse(results) as StoredResult[] },
  StoredResult: {
    metrics({ curve }, { k }) {
      refuseUnless(
        k >= 1 && k <= curve.length,
        `A run stores k from 1 to ${curve.length}, not ${k}.`,
      );
      return curve[k - 1];
    },
  },
};
