import { FolkscopeError } from "../../basics/errors.ts";
import type { Evidence, Findings, Subject, SubsetFindings } from "../../reports/trails/findings.ts";
import { subsetName } from "../../reports/trails/findings.ts";
import { routesOf } from "../../store/dataset-routes.ts";
import { pathOfPage } from "../../trails/page-paths.ts";
import { isPublicationPage } from "../../trails/pages.ts";
import type { TrailSubset } from "../../trails/subsets.ts";
import type { TransitionFilter } from "../../trails/transition-filter.ts";
import { Comparison, subsetStatistics } from "./comparison.ts";
import { ifDataAllows, type Question } from "./question.ts";
import type { Study } from "./study.ts";

export interface ReportPlan extends Question {
  readonly subsets: readonly TrailSubset[];
  readonly where: TransitionFilter | undefined;
  readonly analyses: readonly ("CONTRIBUTIONS" | "STABILITY" | "MIXTURE")[];
  readonly seed: number;
  /** Why default hypotheses are left out. */
  readonly omissions: readonly string[];
}

const SOURCES_IN_REPORT = 10;

export function comparisonOn(study: Study, plan: ReportPlan, subset: TrailSubset): Comparison {
  return new Comparison(study, { subset, and: plan.where && [plan.where] }, plan);
}

export async function evidenceOf(comparison: Comparison, plan: ReportPlan): Promise<Evidence> {
  const { concentrations } = plan;
  const subset = comparison.filter.subset ?? "OVERALL";
  return {
    ...subjectOf(comparison.study, plan),
    subset,
    concentrations,
    curves: await comparison.curves(),
  };
}

/** Carries out a plan. What the data cannot give is left out with the reason, unless that is all. */
export async function gatherFindings(study: Study, plan: ReportPlan): Promise<Findings> {
  const parts = await Promise.all(plan.subsets.map((subset) => studySubset(study, plan, subset)));
  const subsets = parts.flatMap(({ findings }) => findings ?? []);
  const reasons = parts.flatMap((part) => part.omissions);
  if (subsets.length === 0) throw new FolkscopeError("INSUFFICIENT_DATA", reasons.join("\n"));
  const omissions = [...reasons, ...plan.omissions];
  const { funnel, states } = study.trails;
  return {
    ...subjectOf(study, plan),
    states: states.pages.type.length,
    funnel,
    subsets,
    omissions,
  };
}

async function studySubset(
  study: Study,
  plan: ReportPlan,
  subset: TrailSubset,
): Promise<{ findings?: SubsetFindings; omissions: string[] }> {
  const omissions: string[] = [];
  const ifPossible = async <T>(work: Promise<T>): Promise<T | undefined> => {
    const { result, reason } = await ifDataAllows(work);
    if (reason) omissions.push(`${subsetName(subset)}: ${reason}`);
    return result;
  };
  const comparison = comparisonOn(study, plan, subset);
  const statistics = await ifPossible(subsetStatistics(study, comparison.filter));
  if (!statistics) return { omissions };
  const { analyses, seed } = plan;
  const findings: SubsetFindings = {
    ...(await evidenceOf(comparison, plan)),
    statistics,
    contributions: analyses.includes("CONTRIBUTIONS")
      ? await contributionsOf(comparison)
      : undefined,
    stability: analyses.includes("STABILITY")
      ? await ifPossible(comparison.stability({ seed }))
      : undefined,
    mixture: analyses.includes("MIXTURE")
      ? await ifPossible(comparison.mixture({ seed }))
      : undefined,
  };
  return { findings, omissions };
}

async function contributionsOf(comparison: Comparison): Promise<SubsetFindings["contributions"]> {
  const { dataset, folksonomy, names } = comparison.study;
  const contributions = await comparison.contributions({ first: SOURCES_IN_REPORT });
  const sources = contributions.sources.map(({ page, ...share }) => {
    const isPublication = isPublicationPage(folksonomy, page);
    return { ...share, path: pathOfPage(routesOf(dataset), names.keyOf(page), isPublication) };
  });
  return { ...contributions, sources };
}

function subjectOf({ dataset }: Study, { where }: ReportPlan): Subject {
  return { dataset: dataset.name, isSimulated: dataset.simulated, isFiltered: where !== undefined };
}
