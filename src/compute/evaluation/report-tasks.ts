// Everything that reads all test posts runs on a thread, since there can be millions of them.
import type { Metrics } from "../../basics/ranking-metrics.ts";
import { beyondAccuracy } from "../../evaluation/beyond-accuracy.ts";
import { groupsOf, type Grouping } from "../../evaluation/breakdown.ts";
import { calibrationOf } from "../../evaluation/calibration.ts";
import { findingsFor, type Findings } from "../../evaluation/findings.ts";
import { metricsOfHits, type Hits, type Measure } from "../../evaluation/hits.ts";
import { methodsOf, metricsOverSeeds, type Method } from "../../evaluation/methods.ts";
import type { Outcome } from "../../evaluation/outcome.ts";
import { DEFAULT_DEPTH, type Rankings } from "../../evaluation/rankings.ts";
import {
  compareMethods,
  confidenceIntervals,
  type Inference,
} from "../../evaluation/significance.ts";
import {
  decodeFindings,
  encodeFindings,
  joinFindings,
  type FindingsBytes,
} from "../../evaluation/stored-findings.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import { lengthsUpTo } from "../../reports/evaluation/detail-tables.ts";
import { evaluationManifest } from "../../reports/evaluation/evaluation-manifest.ts";
import { precisionRecallChart } from "../../reports/evaluation/precision-recall.ts";
import { resultTable, type ResultTable } from "../../reports/evaluation/result-tables.ts";
import type { TableOptions } from "../../reports/evaluation/table-options.ts";
import { testSetDigest } from "../../reports/evaluation/test-set-digest.ts";
import { fingerprintOf } from "../../reports/fingerprint.ts";
import type { TableFormat } from "../../reports/render-table.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import { defineTask, type Task } from "../task.ts";

function task<Input, Output>(
  name: string,
  run: (input: Input) => Output | Promise<Output>,
): Task<Input, Output> {
  return defineTask({ module: import.meta.url, lane: "heavy", name: `evaluation ${name}`, run });
}

export const metricsTask = task("metrics", ({ hits, k }: { hits: Hits; k: number }) =>
  metricsOfHits(hits, k),
);

export const metricsOverSeedsTask = task(
  "metrics over seeds",
  (input: { method: Method; k: number }) => metricsOverSeeds(input.method, input.k),
);

export const beyondAccuracyTask = task(
  "beyond accuracy",
  (input: { testSet: TestSet; rankings: Rankings; k: number }) =>
    beyondAccuracy(input.testSet, input.rankings, input.k),
);

export const calibrationTask = task(
  "calibration",
  (input: { testSet: TestSet; rankings: Rankings; k: number }) =>
    calibrationOf(input.testSet, input.rankings, input.k),
);

export const groupsTask = task(
  "groups",
  ({ findings, by, bins }: { findings: Findings; by: Grouping; bins?: readonly number[] | null }) =>
    groupsOf(findings.posts, by, bins).map(({ name, tests }) => ({
      name,
      findings: findingsFor(findings, tests),
    })),
);

export const intervalTask = task(
  "interval",
  (input: { users: Int32Array; method: Method } & Measure & Inference) =>
    confidenceIntervals(input.users, [input.method], input, input)[0],
);

export const comparisonsTask = task(
  "comparisons",
  ({ findings, ...test }: { findings: Findings; baseline?: string | null } & Measure & Inference) =>
    compareMethods(findings.posts.user, methodsOf(findings.results), test, test, test.baseline),
);

export const tableTask = task(
  "table",
  async (input: {
    all: readonly Findings[];
    of: ResultTable;
    format: TableFormat;
    options: TableOptions;
  }) => {
    const { renderTable } = await import("../../reports/render-table.ts");
    return renderTable(resultTable(input.all, input.of, input.format, input.options), input.format);
  },
);

export const plotTask = task("plot", async ({ findings, k }: { findings: Findings; k: number }) => {
  const { lineChartSvg } = await import("../../reports/line-chart.ts");
  return lineChartSvg(precisionRecallChart(findings, k));
});

export const fingerprintTask = task("fingerprint", (snapshot: Snapshot) =>
  fingerprintOf(folksonomyOf(snapshot)),
);

export const manifestTask = task(
  "manifest",
  ({ outcome, snapshot }: { outcome: Outcome; snapshot: Snapshot }) =>
    evaluationManifest(outcome, folksonomyOf(snapshot)),
);

/** What a list of runs shows, without reading their findings. */
export interface StoredMeans {
  readonly label: string;
  /** Absent from runs that were stored without findings. */
  readonly method?: string;
  /** The metrics at k = 1, 2 … */
  readonly curve: readonly Metrics[];
}

export const encodeRunTask = task("encode run", (outcome: Outcome) => {
  const means = outcome.results.map(({ label, method, hits }): StoredMeans => {
    return { label, method, curve: lengthsUpTo(DEFAULT_DEPTH).map((k) => metricsOfHits(hits, k)) };
  });
  return {
    results: JSON.stringify(means),
    testSetDigest: testSetDigest(outcome.testSet),
    findings: encodeFindings(outcome),
  };
});

export const decodeRunsTask = task(
  "decode runs",
  (runs: readonly { id: number; bytes: FindingsBytes }[]) =>
    joinFindings(runs.map(({ id, bytes }) => ({ id, findings: decodeFindings(bytes) }))),
);
