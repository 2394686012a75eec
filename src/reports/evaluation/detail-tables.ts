import { METRIC_NAMES, type Metrics } from "../../basics/ranking-metrics.ts";
import { row } from "../../basics/rows.ts";
import { metricsByPost, metricsUpTo } from "../../evaluation/accuracy.ts";
import { beyondAccuracy } from "../../evaluation/beyond-accuracy.ts";
import { breakdown, type Grouping } from "../../evaluation/breakdown.ts";
import { allResults, type Outcome } from "../../evaluation/outcome.ts";
import { tagNamesOf, topOf } from "../../evaluation/rankings.ts";
import { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { Table, TableColumn } from "../table.ts";
import type { TableOptions } from "./accuracy-tables.ts";
import { captionOf, caveatsOf, titleOf } from "./wording.ts";

const RECOMMENDER: TableColumn = { title: "Recommender" };
const MEBIBYTE = 2 ** 20;

export function curvesTable(outcome: Outcome, { k: most }: TableOptions): Table {
  return {
    caption: captionOf("Accuracy at each length of list", outcome),
    columns: [RECOMMENDER, { title: "k" }, ...metricColumns()],
    rows: allResults(outcome).flatMap(({ label, rankings }) =>
      metricsUpTo(outcome.testSet, rankings, most).map((metrics, index) => [
        label,
        index + 1,
        ...metricCells(metrics),
      ]),
    ),
    notes: caveatsOf(outcome),
  };
}

export function beyondAccuracyTable(outcome: Outcome, { k }: TableOptions): Table {
  const titles = ["Post coverage", "Tag coverage", "Novelty", "Diversity"];
  return {
    caption: captionOf("Coverage, novelty and diversity", outcome),
    columns: [
      RECOMMENDER,
      ...titles.map((title) => ({ title: `${title}@${k}`, digits: 3, best: "highest" as const })),
    ],
    rows: allResults(outcome).map(({ label, rankings }) => {
      const { postCoverage, tagCoverage, novelty, diversity } = beyondAccuracy(
        outcome.testSet,
        rankings,
        k,
      );
      return [label, postCoverage, tagCoverage, novelty, diversity];
    }),
  };
}

export function costsTable(outcome: Outcome): Table {
  return {
    caption: captionOf("Time and memory", outcome),
    columns: [
      RECOMMENDER,
      ...["Training (s)", "Prediction (s)"].map((title) => ({ title, digits: 3 })),
      ...["Models (MiB)", "Working memory (MiB)"].map((title) => ({ title, digits: 1 })),
    ],
    rows: outcome.results.map(({ label, costs }) => [
      label,
      costs.trainingSeconds,
      costs.predictionSeconds,
      costs.modelBytes / MEBIBYTE,
      costs.workingBytes / MEBIBYTE,
    ]),
    notes: ["A model that recommenders share counts in full for each of them."],
  };
}

export function breakdownTable(
  outcome: Outcome,
  grouping: Grouping,
  { measures }: TableOptions,
): Table {
  return {
    caption: captionOf(`Accuracy by ${grouping.toLowerCase().replace("_", " ")}`, outcome),
    columns: [
      RECOMMENDER,
      { title: "Group" },
      { title: "Test posts" },
      ...measures.map((measure) => ({ title: titleOf(measure), digits: 3 })),
    ],
    rows: allResults(outcome).flatMap(({ label, rankings }) => {
      const byMeasure = measures.map(({ k }) => breakdown(outcome.testSet, rankings, grouping, k));
      return byMeasure[0].map(({ group, testPosts }, index) => [
        label,
        group,
        testPosts,
        ...measures.map(({ metric }, column) => byMeasure[column][index].metrics[metric]),
      ]);
    }),
  };
}

export function searchTable(outcome: Outcome): Table {
  const { search } = outcome.plan;
  const names = search?.grid.map(({ setting }) => setting) ?? [];
  const score = search ? `Validation ${titleOf(search)}` : "Validation score";
  return {
    caption: captionOf("Settings tried inside the training posts", outcome),
    columns: [RECOMMENDER, ...names.map((title) => ({ title })), { title: score, digits: 4 }],
    rows: outcome.results.flatMap(({ label, trials }) =>
      trials.map(({ settings, score }) => [
        label,
        ...names.map((name) => settings[name] ?? null),
        score,
      ]),
    ),
  };
}

export function postsTable(outcome: Outcome, { k }: TableOptions): Table {
  const { testSet } = outcome;
  const { users, resources } = new Folksonomy(testSet.training);
  const { tests, historyLengths, resourcePosts, laterPosts } = testSet;
  const titles = [
    "User",
    "Resource",
    "History",
    "Resource posts",
    "Later posts",
    "Tags",
    "Recommended",
  ];
  return {
    caption: captionOf("Each test post", outcome),
    columns: [RECOMMENDER, ...titles.map((title) => ({ title })), ...metricColumns(k)],
    rows: allResults(outcome).flatMap(({ label, rankings }) =>
      metricsByPost(testSet, rankings, k).map((metrics, test) => [
        label,
        users.nameOf(tests.user[test]),
        resources.nameOf(tests.resource[test]),
        historyLengths[test],
        resourcePosts[test],
        laterPosts[test],
        // As JSON arrays, since a tag may hold any separator.
        JSON.stringify(tagNamesOf(testSet, rankings, row(tests.tags, test))),
        JSON.stringify(tagNamesOf(testSet, rankings, topOf(rankings, test, k))),
        ...metricCells(metrics),
      ]),
    ),
  };
}

function metricColumns(k?: number): TableColumn[] {
  return METRIC_NAMES.map((metric) => ({ title: titleOf({ metric, k }), digits: 3 }));
}

function metricCells(metrics: Metrics): number[] {
  return METRIC_NAMES.map((name) => metrics[name]);
}
