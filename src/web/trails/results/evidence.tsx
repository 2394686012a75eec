import type { ReactNode } from "react";
import { lineChartSvg } from "../../../reports/line-chart.ts";
import type { Table } from "../../../reports/table.ts";
import { DataTable } from "../../parts/data-table.tsx";
import { download, Downloads } from "../../parts/downloads.tsx";
import { Figure } from "../../parts/figure.tsx";
import { useProvenance } from "../../parts/provenance.ts";
import { Notice } from "../../parts/states.tsx";
import { count } from "../../parts/view.ts";
import type { Comparison } from "../use-comparison.ts";
import { useConcentration } from "./concentration.tsx";

/** The paper's figure, and the ranking at one concentration. */
export function Evidence({ comparison }: { comparison: Comparison }): ReactNode {
  const { question, headline, omissions, manifest } = comparison;
  const { k, select } = useConcentration(comparison, headline.concentration);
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
      <Figure
        name="evidence"
        about={question.about}
        description={`Log evidence of each hypothesis against the concentration, on ${question.title}`}
        svg={chartOf(comparison)}
      />
      {select}
      <DataTable
        name="ranking"
        about={{ ...question.about, K: k }}
        table={rankingAt(k, comparison)}
      />
      <Downloads formats={{ Manifest: () => download(`${fileName}.json`, manifest) }} />
    </>
  );
}

function chartOf({ question, concentrations, curves, titleOf }: Comparison): string {
  return lineChartSvg({
    title: `Evidence on ${question.title}`,
    x: { label: "Concentration K", scale: "log" },
    y: { label: "Log evidence" },
    series: curves.map(({ hypothesis, logEvidence }) => ({
      name: titleOf(hypothesis),
      points: concentrations.map((k, index) => [k, logEvidence[index]]),
    })),
  });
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
      { title: "That lead is" },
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
      "Leads are graded as by Kass and Raftery (1995). Evidences of different subsets cannot be compared.",
    ],
  };
}
