import type { Findings } from "../../evaluation/findings.ts";
import type { TableFormat } from "../render-table.ts";
import type { Table } from "../table.ts";
import { accuracyTable, breakdownTable, comparisonsTable } from "./accuracy-tables.ts";
import { calibrationTable, precisionCoverageTable } from "./calibration-tables.ts";
import { costsTable, curvesTable, longTable, searchTable } from "./detail-tables.ts";
import { beyondAccuracyTable, postsTable } from "./list-tables.ts";
import { REMARK, type TableBody, type TableOptions } from "./table-options.ts";
import { captionOf, caveatsOf, datasetTitle } from "./wording.ts";

interface TableKind {
  readonly subject: string;
  readonly bodyOf: (findings: Findings, options: TableOptions) => TableBody;
  /** Whether the notes say what a reader must know before trusting the accuracy. */
  readonly hasCaveats?: boolean;
}

export const RESULT_TABLES = {
  ACCURACY: { subject: "Accuracy", bodyOf: accuracyTable, hasCaveats: true },
  LONG: { subject: "Every measure for every seed", bodyOf: longTable, hasCaveats: true },
  CURVES: { subject: "Accuracy at each length of list", bodyOf: curvesTable, hasCaveats: true },
  COMPARISONS: { subject: "Differences", bodyOf: comparisonsTable },
  BEYOND_ACCURACY: { subject: "Coverage, novelty and diversity", bodyOf: beyondAccuracyTable },
  CALIBRATION: { subject: "Calibration of probabilities", bodyOf: calibrationTable },
  PRECISION_COVERAGE: { subject: "Precision against coverage", bodyOf: precisionCoverageTable },
  COSTS: { subject: "Time and memory", bodyOf: costsTable },
  BY_HISTORY_LENGTH: {
    subject: "Accuracy by history length",
    bodyOf: (findings, options) => breakdownTable(findings, "HISTORY_LENGTH", options),
  },
  BY_RESOURCE: {
    subject: "Accuracy by resource",
    bodyOf: (findings, options) => breakdownTable(findings, "RESOURCE", options),
  },
  BY_LATER_POSTS: {
    subject: "Accuracy by later posts",
    bodyOf: (findings, options) => breakdownTable(findings, "LATER_POSTS", options),
  },
  SEARCH: { subject: "Settings tried inside the training posts", bodyOf: searchTable },
  POSTS: { subject: "Each test post", bodyOf: postsTable },
} satisfies Record<string, TableKind>;

export type ResultTable = keyof typeof RESULT_TABLES;

/** One table of the findings on one or more data sets. */
export function resultTable(
  all: readonly Findings[],
  of: ResultTable,
  format: TableFormat,
  options: TableOptions,
): Table {
  const { subject, bodyOf, hasCaveats }: TableKind = RESULT_TABLES[of];
  const bodies = all.map((findings) => bodyOf(findings, options));
  const titles = all.map(datasetTitle);
  // In LaTeX, data sets stand side by side, since one below the other they would not fit on a page.
  const join = of === "ACCURACY" && format === "LATEX" ? sideBySide : stacked;
  const body = all.length === 1 && of !== "LONG" ? bodies[0] : join(bodies, titles);
  return {
    ...withoutEmptyRemarks(body),
    caption: captionOf(subject, all),
    notes: [
      ...new Set(bodies.flatMap(({ notes = [] }) => notes)),
      ...(hasCaveats ? caveatsOf(all) : []),
    ],
  };
}

function stacked(bodies: readonly TableBody[], titles: readonly string[]): TableBody {
  return {
    columns: [{ title: "Data set" }, ...bodies[0].columns],
    sectionColumns: 1 + (bodies[0].sectionColumns ?? 0),
    rows: bodies.flatMap(({ rows }, index) => rows.map((row) => [titles[index], ...row])),
  };
}

/** Joins tables that have the same first column. */
function sideBySide(bodies: readonly TableBody[], titles: readonly string[]): TableBody {
  return {
    columns: [
      bodies[0].columns[0],
      ...bodies.flatMap(({ columns }, index) =>
        columns.slice(1).map((column) => ({ ...column, group: titles[index] })),
      ),
    ],
    rows: bodies[0].rows.map(([label], row) => [
      label,
      ...bodies.flatMap(({ rows }) => rows[row].slice(1)),
    ]),
  };
}

function withoutEmptyRemarks(body: TableBody): TableBody {
  const isKept = body.columns.map(
    ({ title }, column) => title !== REMARK.title || body.rows.some((row) => row[column] !== ""),
  );
  if (isKept.every(Boolean)) return body;
  return {
    ...body,
    columns: body.columns.filter((_, column) => isKept[column]),
    rows: body.rows.map((row) => row.filter((_, column) => isKept[column])),
  };
}
