import { metricsAt } from "../../evaluation/accuracy.ts";
import { allResults, positionOf, type Outcome } from "../../evaluation/outcome.ts";
import {
  compareRankings,
  confidenceIntervals,
  type Comparison,
  type Inference,
  type Measure,
} from "../../evaluation/significance.ts";
import type { Estimate, Table } from "../table.ts";
import { captionOf, caveatsOf, percent, titleOf } from "./wording.ts";

export interface TableOptions extends Inference {
  /** The columns of tables that compare recommenders. */
  readonly measures: readonly Measure[];
  /** The length of the lists in the other tables. */
  readonly k: number;
  readonly intervals: boolean;
  /** The label of the recommender that all are tested against, in place of all pairs. */
  readonly baseline?: string | null;
}

/** One row for each recommender, with the significant differences from the best or the baseline. */
export function accuracyTable(outcome: Outcome, options: TableOptions): Table {
  const results = allResults(outcome);
  const columns = options.measures.map((measure) => estimatesOf(outcome, measure, options));
  const marks = `* Differs from ${options.baseline ?? "the best"} (${methodOf(options)}, p ≤ ${levelOf(options)}).`;
  const brackets = `Brackets hold ${percent(options.confidence)} bootstrap intervals over users.`;
  return {
    caption: captionOf("Accuracy", outcome),
    columns: [
      { title: "Recommender" },
      ...options.measures.map((measure) => ({
        title: titleOf(measure),
        digits: 3,
        best: "highest" as const,
      })),
    ],
    rows: results.map(({ label }, row) => [label, ...columns.map((column) => column[row])]),
    notes: [
      ...(results.length > 1 ? [marks] : []),
      ...(options.intervals ? [brackets] : []),
      ...searchNotes(outcome),
      ...caveatsOf(outcome),
    ],
  };
}

export function comparisonsTable(outcome: Outcome, options: TableOptions): Table {
  const labels = allResults(outcome).map(({ label }) => label);
  return {
    caption: captionOf("Differences", outcome),
    columns: [
      ...["Measure", "First", "Second"].map((title) => ({ title })),
      ...["Difference", "p", "Corrected p"].map((title) => ({ title, digits: 4 })),
    ],
    rows: options.measures.flatMap((measure) =>
      comparisonsOf(outcome, measure, options).map((comparison) => [
        titleOf(measure),
        labels[comparison.first],
        labels[comparison.second],
        { value: comparison.difference, isSignificant: comparison.isSignificant },
        comparison.pValue,
        comparison.adjustedPValue,
      ]),
    ),
    notes: [`* Corrected p ≤ ${levelOf(options)} (${methodOf(options)}).`],
  };
}

export function comparisonsOf(
  outcome: Outcome,
  measure: Measure,
  options: Inference & Pick<TableOptions, "baseline">,
): Comparison[] {
  const all = allResults(outcome).map(({ rankings }) => rankings);
  const baseline = options.baseline == null ? undefined : positionOf(outcome, options.baseline);
  return compareRankings(outcome.testSet, all, measure, options, baseline);
}

function estimatesOf(outcome: Outcome, measure: Measure, options: TableOptions): Estimate[] {
  const all = allResults(outcome).map(({ rankings }) => rankings);
  const values = all.map(
    (rankings) => metricsAt(outcome.testSet, rankings, measure.k)[measure.metric],
  );
  const intervals = options.intervals
    ? confidenceIntervals(outcome.testSet, all, measure, options)
    : [];
  // The best is known only from the results, so the correction covers every pair that might be shown.
  const reference =
    options.baseline == null
      ? values.indexOf(Math.max(...values))
      : positionOf(outcome, options.baseline);
  const differing = new Map<number, boolean>();
  for (const { first, second, isSignificant } of comparisonsOf(outcome, measure, options)) {
    if (first === reference) differing.set(second, isSignificant);
    if (second === reference) differing.set(first, isSignificant);
  }
  return values.map((value, index) => ({
    value,
    interval: intervals[index],
    isSignificant: differing.get(index),
  }));
}

function searchNotes({ plan, results }: Outcome): string[] {
  return results.flatMap(({ label, settings, trials }, index) => {
    if (trials.length === 0) return [];
    const chosen = Object.entries(settings).filter(
      ([name]) => !(name in plan.recommenders[index].settings),
    );
    return `${label} uses ${chosen.map((entry) => entry.join("=")).join(", ")}, chosen on a validation split.`;
  });
}

function methodOf({ baseline }: TableOptions): string {
  return `paired randomisation test over users, Holm's correction${baseline == null ? " over all pairs" : ""}`;
}

function levelOf({ confidence }: Inference): number {
  return Number((1 - confidence).toPrecision(10));
}
