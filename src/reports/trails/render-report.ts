import type { ChainOrder } from "../../trails/chain-orders.ts";
import { subsetName } from "../../trails/subsets.ts";
import { lineChartSvg } from "../line-chart.ts";
import { renderTable, type TableFormat } from "../render-table.ts";
import type { Table } from "../table.ts";
import { analysisTables } from "./analysis-tables.ts";
import { evidenceTable, funnelTable, rankingTable } from "./evidence-tables.ts";
import { subsetTable, headlineTable } from "./evidence-tables.ts";
import { titleOf, type Curves, type TrailFindings, type ReportedData } from "./findings.ts";

export interface ReportFile {
  readonly name: string;
  readonly content: string;
}

const EXTENSIONS = { CSV: "csv", JSON: "json", LATEX: "tex" } as const;

/** As the paper's figures: log evidence over the concentration, a line for each hypothesis. */
export function evidenceChart(evidence: Curves): string {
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

/** The likelihood can only rise with the order. The evidence says whether that is worth its cost. */
export function orderChart(
  subject: ReportedData & Pick<Curves, "subset">,
  orders: readonly ChainOrder[],
): string {
  return lineChartSvg({
    title: `Order of the chain on ${titleOf(subject)}`,
    x: { label: "order: the states remembered", isWhole: true },
    y: { label: "natural logarithm" },
    series: [
      { name: "log evidence", points: orders.map((one) => [one.order, one.logEvidence]) },
      { name: "log likelihood", points: orders.map((one) => [one.order, one.logLikelihood]) },
    ],
  });
}

export function renderEvidence(evidence: Curves, format: TableFormat): string {
  return renderTable(evidenceTable(evidence), format);
}

export function renderRanking(evidence: Curves, format: TableFormat): string {
  return renderTable(rankingTable([evidence]), format);
}

export function reportSummary(findings: TrailFindings, format: TableFormat): string {
  if (format === "CSV") return renderTable(rankingTable(findings.subsets), format);
  const tables = [
    funnelTable(findings),
    subsetTable(findings),
    evidenceTable(findings.subsets[0]),
    headlineTable(findings),
    ...findings.subsets.flatMap(analysisTables).map(([, table]) => table),
  ].map((table) => renderTable(table, format));
  return format === "JSON" || format === "CELLS"
    ? `[\n${tables.map((text) => text.trimEnd()).join(",\n")}\n]\n`
    : tables.join("\n");
}

export function reportFiles(findings: TrailFindings): ReportFile[] {
  const overview = [
    ...tableFiles("funnel", funnelTable(findings)),
    ...tableFiles("subsets", subsetTable(findings)),
    ...tableFiles("best", headlineTable(findings)),
  ];
  const details = findings.subsets.flatMap((subset) => {
    const prefix = subsetName(subset.subset);
    return [
      { name: `${prefix}-evidence.svg`, content: evidenceChart(subset) },
      ...tableFiles(`${prefix}-evidence`, evidenceTable(subset)),
      ...tableFiles(`${prefix}-ranking`, rankingTable([subset])),
      ...analysisTables(subset).flatMap(([name, table]) => tableFiles(`${prefix}-${name}`, table)),
      ...(subset.orders
        ? [{ name: `${prefix}-orders.svg`, content: orderChart(subset, subset.orders) }]
        : []),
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
