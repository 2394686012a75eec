import type { ReactNode } from "react";
import type { LineChart } from "../../../reports/line-chart.ts";
import type { Table } from "../../../reports/table.ts";
import { Chart } from "../../parts/chart.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import { download, Downloads } from "../../parts/downloads.tsx";
import { useProvenance } from "../../parts/provenance.ts";
import { Notice } from "../../parts/states.tsx";
import { count } from "../../parts/view.ts";
import type { Comparison } from "../use-comparison.ts";
import { useConcentration } from "./concentration.tsx";

/** The paper's figure, and the ranking at one concentration. */
export function Evidence({ comparison }: { comparison: Comparison }): ReactNode {
  const { question, headline, omissions, manifest } = comparison;
  const { k, select } = useConcentration(comparison, headline.concentration);
  const ranking = rankingAt(k, comparison);
  const { fileName } = useProvenance("manifest", question.about);
  return (
    <>
      {omissions.map((omission) => (
        <Notice key={omission} tone="warning">
          {omission}
        </Notice>
      ))}
      <p>
        The higher a curve, the better its hypothesis explains the transitions. One that keeps
        rising as belief in it grows fits them closely.
      </p>
      <Chart name="evidence" about={question.about} chart={chartOf(comparison)} />
      {select}
      <DataTable
        name="ranking"
        about={{ ...question.about, K: k }}
        table={ranking}
        // A hypothesis with no name is called by its expression, which need not be shown twice.
        show={(row, column) =>
          column === 2 && ranking.rows[row][1] === ranking.rows[row][2] ? "" : undefined
        }
      />
      <Downloads formats={{ Manifest: () => download(`${fileName}.json`, manifest) }} />
    </>
  );
}

function chartOf({ question, concentrations, curves, titleOf }: Comparison): LineChart {
  return {
    title: `Evidence on ${question.title}`,
    x: { label: "Concentration K", scale: "log" },
    y: { label: "Log evidence" },
    series: curves.map(({ hypothesis, logEvidence }) => ({
      name: titleOf(hypothesis),
      points: concentrations.map((k, index) => [k, logEvidence[index]]),
    })),
  };
}

function rankingAt(k: number, { question, rankings, titleOf }: Comparison): Table {
  const ranked = rankings.find(({ concentration }) => concentration === k)?.hypotheses ?? [];
  return {
    caption: `The ranking at K = ${count(k)} on ${question.title}.`,
    columns: [
      { title: "Rank" },
      { title: "Hypothesis" },
      { title: "Expression" },
      { title: "Log evidence", digits: 1 },
      { title: "Log Bayes factor over the next", digits: 1 },
      { title: "Strength" },
    ],
    rows: ranked.map(({ rank, hypothesis, logEvidence, overNext }) => [
      rank,
      titleOf(hypothesis),
      hypothesis,
      logEvidence,
      overNext?.logBayesFactor ?? null,
      overNext?.label ?? null,
    ]),
    notes: [
      "Strengths follow Kass and Raftery (1995). Evidences of different subsets cannot be compared.",
    ],
  };
}
