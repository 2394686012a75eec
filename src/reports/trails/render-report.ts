import { lineChartSvg } from "../line-chart.ts";
import { renderTable, type TableFormat } from "../render-table.ts";
import type { Table } from "../table.ts";
import { analysisTables } from "./analysis-tables.ts";
import { evidenceTable, funnelTable, rankingTable } from "./evidence-tables.ts";
import { subsetTable, winnerTable } from "./evidence-tables.ts";
import { subsetName, titleOf, type Evidence, type Findings } from "./findings.ts";

export interface ReportFile {
  readonly name: string;
  readonly content: string;
}

const EXTENSIONS = { CSV: "csv", JSON: "json", LATEX: "tex" } as const;

/** As the paper's figures: log evidence over the concentration, a line for each hypothesis. */
export function evidenceChart(evidence: Evidence): string {
  const { concentrations, curves } = evidence;
  return lineChartSvg({
    title: `Evidence on ${titleOf(evidence)}`,
    x: { label: "concentration K", scale: "log" },
    y: { label: "log evidence" },
    series: curves.map(({ hypothesis, logEvidence }) => ({
      name: hypothesis,
      points: concentrations
        .map((k, index): [number, number] => [k, logEvidence[index]])
        .sort(([left], [right]) => left - right),
    })),
  });
}

export function renderEvidence(evidence: Evidence, format: TableFormat): string {
  return renderTable(evidenceTable(evidence), format);
}

export function renderRanking(evidence: Evidence, format: TableFormat): string {
  return renderTable(rankingTable([evidence]), format);
}

export function reportSummary(findings: Findings, format: TableFormat): string {
  if (format === "CSV") return renderTable(rankingTable(findings.subsets), format);
  const tables = [
    funnelTable(findings),
    subsetTable(findings),
    evidenceTable(findings.subsets[0]),
    winnerTable(findings),
    ...findings.subsets.flatMap(analysisTables).map(([, table]) => table),
  ].map((table) => renderTable(table, format));
  return format === "JSON"
    ? `[\n${tables.map((text) => text.trimEnd()).join(",\n")}\n]\n`
    : tables.join("\n");
}

export function reportFiles(findings: Findings): ReportFile[] {
  const overview = [
    ...tableFiles("funnel", funnelTable(findings)),
    ...tableFiles("subsets", subsetTable(findings)),
    ...tableFiles("best", winnerTable(findings)),
  ];
  const details = findings.subsets.flatMap((subset) => {
    const prefix = subsetName(subset.subset);
    return [
      { name: `${prefix}-evidence.svg`, content: evidenceChart(subset) },
      ...tableFiles(`${prefix}-evidence`, evidenceTable(subset)),
      ...tableFiles(`${prefix}-ranking`, rankingTable([subset])),
      ...analysisTables(subset).flatMap(([name, table]) => tableFiles(`${prefix}-${name}`, table)),
    ];
  });
  return [...overview, ...details];
}

function tableFiles(stem: string, table: Table): ReportFile[] {
  return Object.entries(EXTENSIONS).map(([format, extension]) => ({
    name: `${stem}.${extension}`,
    content: renderTable(table, format as TableFormat),
  }));
}
