import { GRAPHQL_MAX_INT } from "graphql";
import { contributionsOf, mixtureOf, stabilityOf } from "../../compute/trails/analyses.ts";
import type { Contributions, Stability } from "../../compute/trails/analyses.ts";
import { curvesOf, positionOf, type Comparison } from "../../compute/trails/comparison.ts";
import { comparisonOn, gatherFindings, labelledCurves } from "../../compute/trails/report.ts";
import { statisticsTask } from "../../compute/trails/subset-tasks.ts";
import type { TrailData } from "../../compute/trails/trail-data.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import type { TrailFindings } from "../../reports/trails/findings.ts";
import { mixtureExpression, type MixtureFit } from "../../trails/analysis/fit-mixture.ts";
import { bayesFactor, rankHypotheses } from "../../trails/bayes-factor.ts";
import type { TransitionStatistics } from "../../trails/compare-hypotheses.ts";
import { headlineOf } from "../../trails/headline.ts";
import { titleOfHypothesis } from "../../trails/hypotheses/suggest-hypotheses.ts";
import { anonymousNumber, isUser } from "../../trails/visitor-ids.ts";
import { pastLimit } from "../limits/limits.ts";
import { sourceOfPage } from "./page-source.ts";
import { rendering } from "./rendering.ts";
import { manifestText, planOfManifest, planReport, type RecordedPlan } from "./report-plans.ts";

export type HypothesisComparisonSource = Comparison & TransitionStatistics & { plan: RecordedPlan };
export type ContributionsSource = Contributions & { data: TrailData };
export type RankingStabilitySource = Stability & { data: TrailData };
export type FittedMixtureSource = MixtureFit & { concentration: number; data: TrailData };
export type TrailReportSource = { plan: RecordedPlan; findings: TrailFindings };

async function report(plan: RecordedPlan): Promise<TrailReportSource> {
  return { plan, findings: await gatherFindings(plan) };
}

export const comparisonResolvers = {
  Dataset: {
    async compareHypotheses(dataset, args, context) {
      const { subset } = args;
      const plan = await planReport(context, dataset, { ...args, subsets: [subset] });
      const comparison = comparisonOn(plan, subset);
      const statistics = await plan.data.ofSubset(statisticsTask, comparison.filter, {});
      return { ...comparison, ...statistics, plan };
    },
    trailReport: async (dataset, { input }, context) =>
      report(await planReport(context, dataset, input ?? {})),
    repeatTrailReport: async (dataset, { manifest }, context, { schema }) =>
      report(await planOfManifest(context, dataset, manifest, schema)),
  },
  HypothesisComparison: {
    states: ({ data }) => data.trails.states.pages.type.length,
    transitions({ transitions }) {
      if (transitions <= GRAPHQL_MAX_INT) return transitions;
      throw pastLimit(
        "The number of transitions",
        GRAPHQL_MAX_INT,
        "Ask for statistics { transitions }.",
      );
    },
    statistics: (comparison) => comparison,
    omissions: ({ plan }) => plan.omissions,
    headline: async (comparison) =>
      headlineOf(await curvesOf(comparison), comparison.concentrations),
    curves: async (comparison) =>
      (await curvesOf(comparison)).map((curve) => {
        return {
          ...curve,
          title: titleOfHypothesis(curve.hypothesis, comparison.data.matrixNames),
        };
      }),
    async rankings(comparison) {
      const curves = await curvesOf(comparison);
      return comparison.concentrations.map((concentration, index) => {
        return { concentration, hypotheses: rankHypotheses(curves, index) };
      });
    },
    async bayesFactors(comparison, { of, against }) {
      const [first, second] = [positionOf(comparison, of), positionOf(comparison, against)];
      const curves = await curvesOf(comparison);
      return curves[first].logEvidence.map((own, index) =>
        bayesFactor(own, curves[second].logEvidence[index]),
      );
    },
    chart: async (comparison) =>
      (await rendering()).evidenceChart(await labelledCurves(comparison)),
    evidenceTable: async (comparison, { format }) =>
      (await rendering()).renderEvidence(await labelledCurves(comparison), format),
    rankingTable: async (comparison, { format }) =>
      (await rendering()).renderRanking(await labelledCurves(comparison), format),
    manifest: ({ plan }) => manifestText(plan),
    contributions: async (source, args) => ({
      data: source.data,
      ...(await contributionsOf(source, args)),
    }),
    stability: async (source, args) => ({
      data: source.data,
      ...(await stabilityOf(source, args)),
    }),
    mixture: async (source, args) => ({ data: source.data, ...(await mixtureOf(source, args)) }),
  },
  Contributions: {
    sources: ({ data, sources }) =>
      sources.map((source) => ({ ...source, page: sourceOfPage(data, source.page) })),
  },
  RankingStability: {
    influentialVisitors: ({ data: { dataset, folksonomy }, influences }, { first }) =>
      influences.slice(0, first).map(({ visitor: id, ...influence }) => ({
        ...influence,
        user: isUser(folksonomy, id)
          ? { dataset, id, name: folksonomy.users.nameOf(id) }
          : undefined,
        visitor: anonymousNumber(folksonomy, id),
      })),
  },
  FittedMixture: {
    expression: ({ components, data }) => mixtureExpression(components, data.matrixNames),
  },
  TrailReport: {
    headline: ({ findings: { subsets } }) =>
      headlineOf(subsets[0].curves, subsets[0].concentrations),
    summary: async ({ findings }, { format }) =>
      (await rendering()).reportSummary(findings, format),
    async files({ plan, findings }) {
      const manifest = { name: "manifest.json", content: await manifestText(plan) };
      return [...(await rendering()).reportFiles(findings), manifest];
    },
    manifest: ({ plan }) => manifestText(plan),
  },
} satisfies Resolvers;
