import { METRIC_NAMES, snakeCaseOf, type Metrics } from "../basics/ranking-metrics.ts";
import { metricsTask } from "../compute/evaluation/report-tasks.ts";
import type { ComputeContext } from "../compute/services.ts";
import { runTask } from "../compute/task.ts";
import type { Caller } from "../compute/workers.ts";
import { metricsOfPost } from "../evaluation/accuracy.ts";
import type { Outcome } from "../evaluation/outcome.ts";
import { tagNamesOf, topOf } from "../evaluation/rankings.ts";
import { splitPost } from "../evaluation/split-post.ts";
import {
  timeCell,
  type Column,
  type OutputTable,
  type Row,
} from "../formats/writing/output-table.ts";
import { batchesOf } from "./batches-of.ts";
import type { Naming } from "./pseudonyms.ts";

const METRIC_COLUMNS = METRIC_NAMES.map((name): Column => [snakeCaseOf(name), "number"]);

function metricCells(metrics: Metrics): number[] {
  return METRIC_NAMES.map((name) => metrics[name]);
}

/** Each result's means at each length of list up to k. */
export function meanTable(outcome: Outcome, k: number, context: ComputeContext): OutputTable {
  async function* batches(): AsyncGenerator<Row[]> {
    for (const { label, hits } of outcome.results) {
      for (let length = 1; length <= k; length++) {
        const lists = { hits, k: length };
        yield [[label, length, ...metricCells(await runTask(context, metricsTask, lists))]];
      }
    }
  }
  return {
    columns: [["recommender", "text"], ["k", "integer"], ...METRIC_COLUMNS],
    batches: batches(),
  };
}

/** Each result's first k tags for each test post, and their scores. */
export function testPostTable(
  outcome: Outcome,
  k: number,
  naming: Naming,
  caller: Caller,
): OutputTable {
  const { testSet, results } = outcome;
  const tests = testSet.tests.user.length;
  const rowAt = (position: number): Row => {
    const { label, rankings } = results[Math.floor(position / tests)];
    const test = position % tests;
    const { user, resource, tags, time } = splitPost(
      testSet.training.vocabulary,
      testSet.tests,
      test,
    );
    const recommended = tagNamesOf(testSet, rankings, topOf(rankings, test, k));
    const metrics = metricCells(metricsOfPost(testSet, rankings, test, k));
    return [label, naming(user), resource, timeCell(time), tags, recommended, ...metrics];
  };
  return {
    columns: [
      ["recommender", "text"],
      ["user", "text"],
      ["resource", "text"],
      ["time", "time"],
      ["tags", "texts"],
      ["recommended", "texts"],
      ...METRIC_COLUMNS,
    ],
    batches: batchesOf(results.length * tests, caller, (positions) => positions.map(rowAt)),
  };
}
