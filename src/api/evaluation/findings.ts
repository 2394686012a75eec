import { memoized } from "../../basics/memoized.ts";
import { requireCount } from "../../basics/refuse.ts";
import {
  comparisonsTask,
  groupsTask,
  intervalTask,
  metricsOverSeedsTask,
  plotTask,
  tableTask,
} from "../../compute/evaluation/report-tasks.ts";
import { runTask } from "../../compute/task.ts";
import type { Findings, ScoredResult } from "../../evaluation/findings.ts";
import type { Measure } from "../../evaluation/hits.ts";
import { methodsOf, type Method, type metricsOverSeeds } from "../../evaluation/methods.ts";
import type {
  FindingsComparisonsArgs,
  FindingsPrecisionRecallPlotArgs,
  FindingsTableArgs,
  Resolvers,
} from "../../generated/graphql/index.ts";
import { withTitles } from "../../reports/evaluation/method-titles.ts";
import type { Context } from "../context.ts";
import { requireAtMost } from "../limits/limits.ts";
import { inferenceOf, measureOf, requireFewPostRows } from "./arguments.ts";

export interface FindingsSource {
  readonly findings: Findings;
  /** The findings with lists of at least k tags. */
  upTo(k: number): Promise<Findings>;
}

export interface MethodResultSource extends Method<ScoredResult> {
  readonly of: FindingsSource;
  readonly position: number;
}

const DEFAULT_MEASURES: readonly Measure[] = [
  { metric: "f1", k: 5 },
  { metric: "mrr", k: 10 },
  { metric: "map", k: 10 },
  { metric: "ndcg", k: 10 },
];
const MAX_MEASURES = 70;
const MAX_CURVE_LENGTH = 100;

/** One table of the findings on one or more data sets. */
export async function tableOf(
  context: Context,
  sources: readonly FindingsSource[],
  { of, format, k, intervals, baseline, bins, ...args }: FindingsTableArgs,
): Promise<string> {
  const measures = args.measures?.length ? args.measures.map(measureOf) : DEFAULT_MEASURES;
  requireAtMost("The number of measures", measures.length, MAX_MEASURES);
  requireAtMost("A table's k", k, MAX_CURVE_LENGTH);
  const lengths = [k, ...measures.map((measure) => measure.k)];
  for (const length of lengths) requireCount("k", length);
  if (of === "POSTS") {
    const rows = sources.map(
      ({ findings }) => findings.posts.user.length * findings.results.length,
    );
    requireFewPostRows(rows.reduce((sum, count) => sum + count));
  }
  const options = { measures, k, intervals, baseline, bins, ...inferenceOf(args) };
  const all = await Promise.all(sources.map((source) => source.upTo(Math.max(...lengths))));
  return runTask(context, tableTask, { all, of, format, options });
}

/** The fields that an `Evaluation` has too. */
export const findingsFields = {
  testPosts: ({ findings }: FindingsSource) => findings.posts.user.length,
  async comparisons(source: FindingsSource, args: FindingsComparisonsArgs, context: Context) {
    const test = { baseline: args.baseline, ...measureOf(args), ...inferenceOf(args) };
    return runTask(context, comparisonsTask, { findings: await source.upTo(args.k), ...test });
  },
  table: (source: FindingsSource, args: FindingsTableArgs, context: Context) =>
    tableOf(context, [source], args),
  async precisionRecallPlot(
    source: FindingsSource,
    { k }: FindingsPrecisionRecallPlotArgs,
    context: Context,
  ) {
    requireAtMost("A plot's k", k, MAX_CURVE_LENGTH);
    return runTask(context, plotTask, { findings: await source.upTo(k), k });
  },
} satisfies Resolvers["Findings"];

export const findingsResolvers: Resolvers = {
  Findings: {
    ...findingsFields,
    titled: (source) => ({
      findings: withTitles(source.findings),
      upTo: async (k) => withTitles(await source.upTo(k)),
    }),
    tiedTestPosts: ({ findings }) => findings.posts.isTied.reduce((sum, isTied) => sum + isTied, 0),
    methods: (of) =>
      methodsOf(of.findings.results).map((method, position) => ({ ...method, of, position })),
    async groups(source, { by, bins }, context) {
      const groupsOf = memoized((findings: Findings) =>
        runTask(context, groupsTask, { findings, by, bins }),
      );
      return (await groupsOf(source.findings)).map(({ name, findings }, position) => ({
        name,
        findings: {
          findings,
          upTo: async (k: number) => (await groupsOf(await source.upTo(k)))[position].findings,
        },
      }));
    },
  },
  MethodResult: {
    seeds: ({ repeats }) => repeats.flatMap(({ seed }) => seed ?? []),
    notice: ({ repeats }) =>
      [...new Set(repeats.flatMap(({ notice }) => notice ?? []))].join(" ") || null,
    metrics: async (source, { k }, context) => (await overSeeds(context, source, k)).means,
    deviations: async (source, { k }, context) => (await overSeeds(context, source, k)).deviations,
    async interval(source, args, context) {
      const input = {
        users: source.of.findings.posts.user,
        ...measureOf(args),
        ...inferenceOf(args),
      };
      return runTask(context, intervalTask, { ...input, method: await upTo(source, args.k) });
    },
  },
};

async function upTo({ of, position }: MethodResultSource, k: number): Promise<Method> {
  return methodsOf((await of.upTo(k)).results)[position];
}

async function overSeeds(
  context: Context,
  source: MethodResultSource,
  k: number,
): Promise<ReturnType<typeof metricsOverSeeds>> {
  return runTask(context, metricsOverSeedsTask, { method: await upTo(source, k), k });
}
