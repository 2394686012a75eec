// The tables that need the lists themselves, which a stored run does not keep.
import { METRIC_NAMES } from "../../basics/ranking-metrics.ts";
import { refuseUnless } from "../../basics/refuse.ts";
import { row } from "../../basics/rows.ts";
import { metricsByPost } from "../../evaluation/accuracy.ts";
import { beyondAccuracy } from "../../evaluation/beyond-accuracy.ts";
import type { Findings } from "../../evaluation/findings.ts";
import { mean } from "../../evaluation/hits.ts";
import { methodsOf } from "../../evaluation/methods.ts";
import type { Outcome } from "../../evaluation/outcome.ts";
import { tagNamesOf, topOf } from "../../evaluation/rankings.ts";
import { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { metricColumns } from "./detail-tables.ts";
import { RECOMMENDER, type TableBody, type TableOptions } from "./table-options.ts";

const BEYOND_ACCURACY = [
  ["Post coverage", "postCoverage"],
  ["Tag coverage", "tagCoverage"],
  ["Novelty", "novelty"],
  ["Diversity", "diversity"],
] as const;

/** Means over the seeds. */
export function beyondAccuracyTable(findings: Findings, { k }: TableOptions): TableBody {
  const { testSet, results } = withLists(findings);
  return {
    columns: [
      RECOMMENDER,
      ...BEYOND_ACCURACY.map(([title]) => ({
        title: `${title}@${k}`,
        digits: 3,
        best: "highest" as const,
      })),
    ],
    rows: methodsOf(results).map(({ label, repeats }) => {
      const bySeed = repeats.map(({ rankings }) => beyondAccuracy(testSet, rankings, k));
      const cells = BEYOND_ACCURACY.map(([, name]) => {
        const values = bySeed.flatMap((measures) => measures[name] ?? []);
        return values.length > 0 ? mean(values) : null;
      });
      return [label, ...cells];
    }),
  };
}

export function postsTable(findings: Findings, { k }: TableOptions): TableBody {
  const { testSet, results } = withLists(findings);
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
    columns: [RECOMMENDER, ...titles.map((title) => ({ title })), ...metricColumns(k)],
    rows: results.flatMap(({ label, rankings }) =>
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
        ...METRIC_NAMES.map((name) => metrics[name]),
      ]),
    ),
  };
}

export function withLists(findings: Findings): Outcome {
  refuseUnless(
    "testSet" in findings,
    "This table needs the recommended tags, which stored findings and groups do not hold. " +
      "Ask an evaluation for it, or repeat the run.",
  );
  return findings as Outcome;
}
