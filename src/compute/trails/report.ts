import { FolkscopeError } from "../../basics/errors.ts";
import type {
  Curves,
  TrailFindings,
  ReportedData,
  SubsetFindings,
} from "../../reports/trails/findings.ts";
import { routesOf } from "../../store/dataset-routes.ts";
import { headlineOf } from "../../trails/headline.ts";
import { pathOfPage } from "../../trails/page-paths.ts";
import { isPublicationPage } from "../../trails/pages.ts";
import { subsetName, type TrailSubset } from "../../trails/subsets.ts";
import type { TransitionFilter } from "../../trails/transition-filter.ts";
import { contributionsOf, mixtureOf, stabilityOf } from "./analyses.ts";
import { curvesOf, ifDataAllows, type Comparison } from "./comparison.ts";
import { suggestionsTask } from "./index-tasks.ts";
import { ordersTask, statisticsTask } from "./subset-tasks.ts";
import type { TrailData } from "./trail-data.ts";

/** A report has no arguments for its analyses. It uses the defaults of their fields in the schema. */
export const REPORT_DEFAULTS = { first: 10, resamples: 200, heldOutShare: 0.5, seed: 1 } as const;

/** A report is one comparison on several subsets. Every default is filled in. */
export interface ReportPlan extends Omit<Comparison, "filter"> {
  readonly subsets: readonly TrailSubset[];
  readonly where: TransitionFilter | undefined;
  readonly analyses: readonly ("CONTRIBUTIONS" | "STABILITY" | "MIXTURE")[];
  readonly ordersUpTo: number | undefined;
  readonly seed: number;
  /** What is left out, and why. */
  readonly omissions: readonly string[];
}

export function comparisonOn(plan: ReportPlan, subset: TrailSubset): Comparison {
  const { data, hypotheses, concentrations, where } = plan;
  return { data, hypotheses, concentrations, filter: { subset, and: where && [where] } };
}

export function subjectOf({ dataset }: TrailData, isFiltered: boolean): ReportedData {
  return { dataset: dataset.name, isSimulated: dataset.simulated, isFiltered };
}

export async function labelledCurves(comparison: Comparison): Promise<Curves> {
  const { data, filter, concentrations } = comparison;
  return {
    ...subjectOf(data, Boolean(filter.and)),
    subset: filter.subset ?? "OVERALL",
    concentrations,
    curves: await curvesOf(comparison),
  };
}

/**
 * Carries out a plan. What the data cannot support is left out, with the reason. If nothing is
 * left, it fails.
 */
export async function gatherFindings(plan: ReportPlan): Promise<TrailFindings> {
  const { data } = plan;
  const parts = await Promise.all(plan.subsets.map((subset) => findingsOn(plan, subset)));
  const subsets = parts.flatMap(({ findings }) => findings ?? []);
  const reasons = parts.flatMap((part) => part.omissions);
  if (subsets.length === 0) throw new FolkscopeError("INSUFFICIENT_DATA", reasons.join("\n"));
  const untried = (await data.cached(suggestionsTask, () => data.input))
    .filter(
      ({ isFromPaper, expression }) => !isFromPaper && !plan.hypotheses.join().includes(expression),
    )
    .map(({ expression }) => expression);
  return {
    ...subjectOf(data, plan.where !== undefined),
    states: data.trails.states.pages.type.length,
    funnel: data.trails.funnel,
    subsets,
    omissions: [...reasons, ...plan.omissions],
    untried,
  };
}

async function findingsOn(
  plan: ReportPlan,
  subset: TrailSubset,
): Promise<{ findings?: SubsetFindings; omissions: string[] }> {
  const omissions: string[] = [];
  const ifPossible = async <T>(work: Promise<T>): Promise<T | undefined> => {
    const { result, reason } = await ifDataAllows(work);
    if (reason) omissions.push(`${subsetName(subset)}: ${reason}`);
    return result;
  };
  const { data, analyses, seed, ordersUpTo: upTo } = plan;
  const comparison = comparisonOn(plan, subset);
  const statistics = await ifPossible(data.ofSubset(statisticsTask, comparison.filter, {}));
  if (!statistics) return { omissions };
  const labelled = await labelledCurves(comparison);
  // The analyses use the headline's concentration, unless that is 0, where all hypotheses are equal.
  const concentration = headlineOf(labelled.curves, plan.concentrations).concentration || undefined;
  const findings: SubsetFindings = {
    ...labelled,
    statistics,
    contributions: analyses.includes("CONTRIBUTIONS")
      ? await contributionsByPath(comparison, concentration)
      : undefined,
    stability: analyses.includes("STABILITY")
      ? await ifPossible(stabilityOf(comparison, { ...REPORT_DEFAULTS, seed, concentration }))
      : undefined,
    mixture: analyses.includes("MIXTURE")
      ? await ifPossible(mixtureOf(comparison, { ...REPORT_DEFAULTS, seed }))
      : undefined,
    orders:
      upTo === undefined
        ? undefined
        : await ifPossible(data.ofSubset(ordersTask, comparison.filter, { upTo })),
  };
  return { findings, omissions };
}

async function contributionsByPath(
  comparison: Comparison,
  concentration: number | undefined,
): Promise<SubsetFindings["contributions"]> {
  const { dataset, folksonomy, names } = comparison.data;
  const contributions = await contributionsOf(comparison, { ...REPORT_DEFAULTS, concentration });
  const sources = contributions.sources.map(({ page, ...share }) => {
    const isPublication = isPublicationPage(folksonomy, page);
    return { ...share, path: pathOfPage(routesOf(dataset), names.keyOf(page), isPublication) };
  });
  return { ...contributions, sources };
}
