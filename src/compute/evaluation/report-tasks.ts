import type { Metrics } from "../../basics/ranking-metrics.ts";
import { metricsAt, metricsUpTo } from "../../evaluation/accuracy.ts";
import { beyondAccuracy } from "../../evaluation/beyond-accuracy.ts";
import { breakdown, type Grouping } from "../../evaluation/breakdown.ts";
import { allResults, type ExternalResult, type Outcome } from "../../evaluation/outcome.ts";
import { matchPredictions, type Predictions } from "../../evaluation/predictions.ts";
import { DEFAULT_DEPTH, type Rankings } from "../../evaluation/rankings.ts";
import {
  confidenceIntervals,
  type Inference,
  type Measure,
} from "../../evaluation/significance.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import { comparisonsOf, type TableOptions } from "../../reports/evaluation/accuracy-tables.ts";
import { evaluationManifest } from "../../reports/evaluation/evaluation-manifest.ts";
import { precisionRecallChart } from "../../reports/evaluation/precision-recall.ts";
import { RESULT_TABLES, type ResultTable } from "../../reports/evaluation/result-tables.ts";
import { fingerprintOf } from "../../reports/fingerprint.ts";
import type { TableFormat } from "../../reports/render-table.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import { defineTask, type Task } from "../task.ts";

/** Everything that reads all test posts runs on a thread, since there can be millions. */
function task<Input, Output>(
  name: string,
  run: (input: Input) => Output | Promise<Output>,
): Task<Input, Output> {
  return defineTask({ module: import.meta.url, lane: "heavy", name: `evaluation ${name}`, run });
}

interface Lists {
  readonly testSet: TestSet;
  readonly rankings: Rankings;
  readonly k: number;
}

export const metricsTask = task("metrics", ({ testSet, rankings, k }: Lists): Metrics =>
  metricsAt(testSet, rankings, k),
);

export const beyondAccuracyTask = task("beyond accuracy", ({ testSet, rankings, k }: Lists) =>
  beyondAccuracy(testSet, rankings, k),
);

export const breakdownTask = task(
  "breakdown",
  ({ testSet, rankings, k, by }: Lists & { by: Grouping }) => breakdown(testSet, rankings, by, k),
);

export const intervalTask = task(
  "interval",
  (input: Lists & Measure & Inference) =>
    confidenceIntervals(input.testSet, [input.rankings], input, input)[0],
);

export const comparisonsTask = task(
  "comparisons",
  (input: { outcome: Outcome; baseline?: string | null } & Measure & Inference) =>
    comparisonsOf(input.outcome, input, input),
);

export const matchTask = task(
  "predictions",
  (input: Predictions & { testSet: TestSet; depth: number }): ExternalResult => {
    const { testSet, label, lists, depth } = input;
    const { missingLists, unusedLists, ...rankings } = matchPredictions(
      testSet,
      label,
      lists,
      depth,
    );
    return { label, rankings, missingLists, unusedLists };
  },
);

export const tableTask = task(
  "table",
  async (input: {
    outcome: Outcome;
    of: ResultTable;
    format: TableFormat;
    options: TableOptions;
  }) => {
    const { renderTable } = await import("../../reports/render-table.ts");
    return renderTable(RESULT_TABLES[input.of](input.outcome, input.options), input.format);
  },
);

export const plotTask = task("plot", async ({ outcome, k }: { outcome: Outcome; k: number }) => {
  const { lineChartSvg } = await import("../../reports/line-chart.ts");
  return lineChartSvg(precisionRecallChart(outcome, k));
});

export const fingerprintTask = task("fingerprint", (snapshot: Snapshot) =>
  fingerprintOf(folksonomyOf(snapshot)),
);

export const manifestTask = task(
  "manifest",
  ({ outcome, snapshot }: { outcome: Outcome; snapshot: Snapshot }) =>
    evaluationManifest(outcome, folksonomyOf(snapshot)),
);

export interface StoredResult {
  readonly label: string;
  /** The metrics at k = 1, 2 … */
  readonly curve: readonly Metrics[];
}

export const storedResultsTask = task("stored results", (outcome: Outcome): StoredResult[] =>
  allResults(outcome).map(({ label, rankings }) => ({
    label,
    curve: metricsUpTo(outcome.testSet, rankings, DEFAULT_DEPTH),
  })),
);
