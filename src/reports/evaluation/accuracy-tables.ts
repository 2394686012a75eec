import { groupsOf, type Grouping } from "../../evaluation/breakdown.ts";
import { findingsFor, type Findings } from "../../evaluation/findings.ts";
import { mean, type Measure } from "../../evaluation/hits.ts";
import { deviation, measuredBySeed, methodsOf } from "../../evaluation/methods.ts";
import {
  compareMethods,
  confidenceIntervals,
  type Inference,
} from "../../evaluation/significance.ts";
import type { Estimate } from "../table.ts";
import { RECOMMENDER, REMARK, type TableBody, type TableOptions } from "./table-options.ts";
import { percent, seedNotes, titleOf } from "./wording.ts";

/** One row for each method, with the significant differences from the best or the baseline. */
export function accuracyTable(findings: Findings, options: TableOptions): TableBody {
  const methods = methodsOf(findings.results);
  const columns = options.measures.map((measure) => estimatesOf(findings, measure, options));
  const marks = `* Differs from ${options.baseline ?? "the best"} (${testOf(findings, options)}, p ≤ ${levelOf(options)}).`;
  const brackets = `Brackets hold ${percent(options.confidence)} bootstrap intervals over ${unitsOf(findings)}.`;
  return {
    columns: [
      RECOMMENDER,
      ...options.measures.map((measure) => ({
        title: titleOf(measure),
        digits: 3,
        best: "highest" as const,
      })),
      REMARK,
    ],
    rows: methods.map(({ label, repeats }, row) => [
      label,
      ...columns.map((column) => column[row]),
      repeats.every(({ isEmpty }) => isEmpty) ? "recommended nothing" : "",
    ]),
    notes: [
      ...seedNotes(findings),
      ...(methods.length > 1 ? [marks] : []),
      ...(options.intervals ? [brackets] : []),
    ],
  };
}

/** The accuracy table of each group of test posts, one below the other. */
export function breakdownTable(
  findings: Findings,
  grouping: Grouping,
  options: TableOptions,
): TableBody {
  const groups = groupsOf(findings.posts, grouping, options.bins);
  const tables = groups.map(({ tests }) => accuracyTable(findingsFor(findings, tests), options));
  return {
    columns: [{ title: "Group" }, { title: "Test posts" }, ...tables[0].columns],
    sectionColumns: 1,
    rows: groups.flatMap(({ name, tests }, index) =>
      tables[index].rows.map((row) => [name, tests.length, ...row]),
    ),
    notes: [...(tables[0].notes ?? []), "Each group is tested by itself."],
  };
}

export function comparisonsTable(findings: Findings, options: TableOptions): TableBody {
  const methods = methodsOf(findings.results);
  return {
    columns: [
      ...["Measure", "First", "Second"].map((title) => ({ title })),
      ...["Difference", "p", "Corrected p"].map((title) => ({ title, digits: 4 })),
    ],
    rows: options.measures.flatMap((measure) =>
      compareMethods(findings.posts.user, methods, measure, options, options.baseline).map(
        (test) => [
          titleOf(measure),
          test.first,
          test.second,
          { value: test.difference, isSignificant: test.isSignificant },
          test.pValue,
          test.adjustedPValue,
        ],
      ),
    ),
    notes: [`* Corrected p ≤ ${levelOf(options)} (${testOf(findings, options)}).`],
  };
}

function estimatesOf(
  { posts, results }: Findings,
  measure: Measure,
  options: TableOptions,
): Estimate[] {
  const methods = methodsOf(results);
  const bySeed = methods.map((method) => measuredBySeed(method, measure));
  const values = bySeed.map(mean);
  const intervals = options.intervals
    ? confidenceIntervals(posts.user, methods, measure, options)
    : [];
  // Which method is best depends on the results, so the tests are corrected for all pairs.
  const reference = options.baseline ?? methods[values.indexOf(Math.max(...values))].label;
  const differing = new Map<string, boolean>();
  for (const test of compareMethods(posts.user, methods, measure, options, options.baseline)) {
    if (test.first === reference) differing.set(test.second, test.isSignificant);
    if (test.second === reference) differing.set(test.first, test.isSignificant);
  }
  return methods.map(({ label }, index) => ({
    value: values[index],
    deviation: deviation(bySeed[index]),
    interval: intervals[index],
    isSignificant: differing.get(label),
  }));
}

function unitsOf(findings: Findings): string {
  return seedNotes(findings).length > 0 ? "users and seeds" : "users";
}

function testOf(findings: Findings, { baseline }: TableOptions): string {
  const correction = `Holm's correction${baseline == null ? " over all pairs" : ""}`;
  return `paired randomisation test over ${unitsOf(findings)}, ${correction}`;
}

function levelOf({ confidence }: Inference): number {
  return Number((1 - confidence).toPrecision(10));
}
