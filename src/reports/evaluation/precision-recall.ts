import type { Findings } from "../../evaluation/findings.ts";
import { mean } from "../../evaluation/hits.ts";
import { measuredBySeed, methodsOf } from "../../evaluation/methods.ts";
import type { LineChart } from "../line-chart.ts";
import { lengthsUpTo } from "./detail-tables.ts";
import { datasetTitle } from "./wording.ts";

/** Figure 2 of Kowald (2015): a line for each method, from k = 1 on the left to the longest list. */
export function precisionRecallChart(findings: Findings, most: number): LineChart {
  return {
    title: `${datasetTitle(findings)}: precision and recall for k = 1 to ${most}`,
    x: { label: "Recall", startsAtZero: true },
    y: { label: "Precision", startsAtZero: true },
    series: methodsOf(findings.results).map((method) => ({
      name: method.label,
      points: lengthsUpTo(most).map((k) => [
        mean(measuredBySeed(method, { metric: "recall", k })),
        mean(measuredBySeed(method, { metric: "precision", k })),
      ]),
    })),
  };
}
