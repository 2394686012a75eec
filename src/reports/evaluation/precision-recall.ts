import { metricsUpTo } from "../../evaluation/accuracy.ts";
import { allResults, type Outcome } from "../../evaluation/outcome.ts";
import type { LineChart } from "../line-chart.ts";
import { datasetTitle } from "./wording.ts";

/** Figure 2 of Kowald (2015): each line runs from k = 1 on the left to the longest list. */
export function precisionRecallChart(outcome: Outcome, most: number): LineChart {
  return {
    title: `${datasetTitle(outcome)}: precision and recall for k = 1 to ${most}`,
    x: { label: "Recall", startsAtZero: true },
    y: { label: "Precision", startsAtZero: true },
    series: allResults(outcome).map(({ label, rankings }) => ({
      name: label,
      points: metricsUpTo(outcome.testSet, rankings, most).map(({ recall, precision }) => [
        recall,
        precision,
      ]),
    })),
  };
}
