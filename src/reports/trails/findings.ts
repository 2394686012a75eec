import type { MixtureFit } from "../../trails/analysis/fit-mixture.ts";
import type { RankStability } from "../../trails/analysis/ranking-stability.ts";
import type { ChainOrder } from "../../trails/chain-orders.ts";
import type { EvidenceCurve, TransitionStatistics } from "../../trails/compare-hypotheses.ts";
import type { Funnel } from "../../trails/funnel.ts";
import { subsetName, type TrailSubset } from "../../trails/subsets.ts";

/** Which data a table or chart is about. */
export interface ReportedData {
  readonly dataset: string;
  readonly isSimulated: boolean;
  /** Whether a filter narrows the subsets. */
  readonly isFiltered: boolean;
}

export interface Curves extends ReportedData {
  readonly subset: TrailSubset;
  readonly concentrations: readonly number[];
  readonly curves: readonly EvidenceCurve[];
}

export interface SubsetFindings extends Curves {
  readonly statistics: TransitionStatistics;
  readonly contributions?: ContributionFindings;
  readonly stability?: StabilityFindings;
  readonly mixture?: MixtureFit & { readonly concentration: number };
  readonly orders?: readonly ChainOrder[];
}

export interface ContributionFindings {
  readonly of: string;
  readonly against: string;
  readonly concentration: number;
  readonly sources: readonly { path: string; transitions: number; logBayesFactor: number }[];
}

export interface StabilityFindings {
  readonly concentration: number;
  readonly resamples: number;
  readonly hypotheses: readonly RankStability[];
  readonly visitors: number;
  readonly decisiveVisitors: number;
}

export interface TrailFindings extends ReportedData {
  readonly states: number;
  readonly funnel: Funnel;
  readonly subsets: readonly SubsetFindings[];
  /** What was asked for and could not be had, each with the reason. */
  readonly omissions: readonly string[];
  /** Hypotheses that the data supports, and that were not compared. */
  readonly untried: readonly string[];
}

/** Such as `demo (simulated), inside`. */
export function titleOf(subject: ReportedData & { readonly subset?: TrailSubset }): string {
  const { dataset, isSimulated, subset, isFiltered } = subject;
  const name = isSimulated ? `${dataset} (simulated)` : dataset;
  return [name, subset && subsetName(subset), isFiltered && "filtered"].filter(Boolean).join(", ");
}
