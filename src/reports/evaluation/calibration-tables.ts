import { calibrationOf, type Calibration } from "../../evaluation/calibration.ts";
import type { Findings } from "../../evaluation/findings.ts";
import { withLists } from "./list-tables.ts";
import { RECOMMENDER, type TableBody, type TableOptions } from "./table-options.ts";

const NO_PROBABILITIES = "None of these recommenders gives probabilities. LEARNED does.";

export function calibrationTable(findings: Findings, { k }: TableOptions): TableBody {
  const results = calibrated(findings, k);
  return {
    columns: [
      RECOMMENDER,
      { title: "From", digits: 1 },
      { title: "To", digits: 1 },
      { title: "Tags" },
      { title: "Mean probability", digits: 3 },
      { title: "Precision", digits: 3 },
      { title: `Calibration error@${k}`, digits: 3 },
    ],
    rows: results.flatMap(({ label, bins, error }) =>
      bins.map((bin) => [
        label,
        bin.from,
        bin.to,
        bin.tags,
        bin.meanProbability,
        bin.precision,
        error,
      ]),
    ),
    notes: results.length === 0 ? [NO_PROBABILITIES] : [],
  };
}

export function precisionCoverageTable(findings: Findings, { k }: TableOptions): TableBody {
  const results = calibrated(findings, k);
  const titles = ["Precision", "Recall", "Post coverage", "Tags per post"];
  return {
    columns: [
      RECOMMENDER,
      { title: "Least probability", digits: 1 },
      ...titles.map((title) => ({ title, digits: 3 })),
    ],
    rows: results.flatMap(({ label, thresholds }) =>
      thresholds.map((at) => [
        label,
        at.minProbability,
        at.precision,
        at.recall,
        at.postCoverage,
        at.tagsPerPost,
      ]),
    ),
    notes: results.length === 0 ? [NO_PROBABILITIES] : [],
  };
}

function calibrated(findings: Findings, k: number): (Calibration & { label: string })[] {
  const { testSet, results } = withLists(findings);
  return results.flatMap(({ label, rankings }) => {
    const calibration = calibrationOf(testSet, rankings, k);
    return calibration ? [{ label, ...calibration }] : [];
  });
}
