import { subsetStatistics, type Comparison } from "../../compute/trails/comparison.ts";
import type { Contributions, Stability } from "../../compute/trails/comparison.ts";
import { comparisonOn, evidenceOf, gatherFindings } from "../../compute/trails/findings.ts";
import type { Study } from "../../compute/trails/study.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import type { Findings } from "../../reports/trails/findings.ts";
import { mixtureExpression, type MixtureFit } from "../../trails/analysis/fit-mixture.ts";
import { bayesFactor, rankHypotheses } from "../../trails/bayes-factor.ts";
import type { TransitionStatistics } from "../../trails/compare-hypotheses.ts";
import { NONE } from "../../trails/pages.ts";
import { inquire, inquireAgain, manifestText, type Inquiry } from "./inquiry.ts";
import { pageOfStudy } from "./page-source.ts";

export type HypothesisComparisonSource = Inquiry &
  TransitionStatistics & { comparison: Comparison };
export type ContributionsSource = Contributions & { study: Study };
export type RankingStabilitySource = Stability & { study: Study };
export type FittedMixtureSource = MixtureFit & { concentration: number; study: Study };
export type TrailReportSource = Inquiry & { findings: Findings };

/** Charts and tables bring libraries that no other operation should wait for. */
const rendering = (): Promise<typeof import("../../reports/trails/render-report.ts")> =>
  import("../../reports/trails/render-report.ts");

async function report(inquiry: Inquiry): Promise<TrailReportSource> {
  return { ...inquiry, findings: await gatherFindings(inquiry.study, inquiry.plan) };
}

export const comparisonResolvers = {
  Dataset: {
    async compareHypotheses(dataset, args, context) {
      const subset = args.subset ?? "OVERALL";
      const inquiry = await inquire(context, dataset, { ...args, subsets: [subset] });
      const comparison = comparisonOn(inquiry.study, inquiry.plan, subset);
      return {
        ...inquiry,
        comparison,
        ...(await subsetStatistics(inquiry.study, comparison.filter)),
      };
    },
    trailReport: async (dataset, { input }, context) =>
      report(await inquire(context, dataset, input ?? {})),
    repeatTrailReport: async (dataset, { manifest }, context, { schema }) =>
      report(await inquireAgain(context, dataset, manifest, schema)),
  },
  HypothesisComparison: {
    states: ({ study }) => study.trails.states.pages.type.length,
    concentrations: ({ plan }) => plan.concentrations,
    omissions: ({ plan }) => plan.omissions,
    curves: ({ comparison }) => comparison.curves(),
    async rankings({ comparison, plan }) {
      const curves = await comparison.curves();
      return plan.concentrations.map((concentration, index) => {
        return { concentration, hypotheses: rankHypotheses(curves, index) };
      });
    },
    async bayesFactors({ comparison }, { of, against }) {
      const [first, second] = [comparison.indexOf(of), comparison.indexOf(against)];
      const curves = await comparison.curves();
      return curves[first].logEvidence.map((own, index) =>
        bayesFactor(own, curves[second].logEvidence[index]),
      );
    },
    chart: async ({ comparison, plan }) =>
      (await rendering()).evidenceChart(await evidenceOf(comparison, plan)),
    evidenceTable: async ({ comparison, plan }, { format }) =>
      (await rendering()).renderEvidence(await evidenceOf(comparison, plan), format ?? "TEXT"),
    rankingTable: async ({ comparison, plan }, { format }) =>
      (await rendering()).renderRanking(await evidenceOf(comparison, plan), format ?? "TEXT"),
    manifest: manifestText,
    contributions: async ({ comparison, study }, args) => ({
      study,
      ...(await comparison.contributions({ ...args, first: args.first ?? 10 })),
    }),
    stability: async ({ comparison, study }, args) => ({
      study,
      ...(await comparison.stability(args)),
    }),
    mixture: async ({ comparison, study }, args) => ({
      study,
      ...(await comparison.mixture(args)),
    }),
  },
  Contributions: {
    sources: ({ study, sources }) =>
      sources.map((source) => ({ ...source, page: pageOfStudy(study, source.page) })),
  },
  RankingStability: {
    influentialVisitors: ({ study: { dataset, folksonomy }, influences }, { first }) =>
      influences.slice(0, first ?? 5).map(({ user: id, ...influence }) => {
        const user = id === NONE ? undefined : { dataset, id, name: folksonomy.users.nameOf(id) };
        return { ...influence, user };
      }),
  },
  FittedMixture: {
    expression: ({ components, study }) =>
      mixtureExpression(components, [...study.trails.states.matrices.keys()]),
  },
  TrailReport: {
    summary: async ({ findings }, { format }) =>
      (await rendering()).reportSummary(findings, format ?? "TEXT"),
    async files(source) {
      const manifest = { name: "manifest.json", content: await manifestText(source) };
      return [...(await rendering()).reportFiles(source.findings), manifest];
    },
    manifest: manifestText,
  },
} satisfies Resolvers;
