import type { ReactNode } from "react";
import {
  RunsSideBySideDocument,
  type RunsSideBySideQuery,
} from "../../../generated/web/operations.ts";
import type { Cell, Table } from "../../../reports/table.ts";
import { useData } from "../../api/use-data.ts";
import { DataTable } from "../../parts/data-table.tsx";
import { Panel } from "../../parts/panel.tsx";
import { ShownDatasets } from "../../parts/provenance.ts";
import { Results } from "../../parts/results.tsx";
import type { Measure } from "../measures.ts";
import { rankedRows } from "./accuracy-table.tsx";
import { hasOnlyMeans, protocolOf, readTable, titleOfRuns, type Run } from "./run.ts";
import { leadersOf, namesOf } from "./verdict.tsx";

type Scores = RunsSideBySideQuery["datasets"][number]["runs"][number];

const MARKS =
  "* Differs significantly from the best in its column. Brackets hold 95 % intervals, and ± the deviation over seeds.";

interface PanelProps {
  readonly runs: readonly Run[];
  readonly measure: Measure;
  readonly controls: ReactNode;
}

/** One measure, with a column for each run: a paper's table over several data sets. */
export function SideBySidePanel({ runs, measure, controls }: PanelProps): ReactNode {
  const variables = { ids: runs.map(({ id }) => id), metric: measure.metric, k: measure.k };
  const loading = useData(RunsSideBySideDocument, variables);
  const datasets = new Map(runs.map(({ dataset }) => [dataset.name, dataset]));
  return (
    <Panel
      title="Side by side"
      controls={controls}
      behind={{ query: RunsSideBySideDocument, variables }}
      isBusy={loading.isLoading}
    >
      <Results of={loading}>
        {(answer) => {
          const table = tableOf(
            runs,
            answer.datasets.flatMap(({ runs }) => runs),
            measure,
          );
          return (
            <ShownDatasets.Provider value={[...datasets.values()]}>
              <p className="answer">{winnersOf(table, measure)}</p>
              {runs.length > 1 && (
                <p>
                  These runs do not all share their test posts, so compare figures only within a
                  column.
                </p>
              )}
              <div className="side-by-side">
                <DataTable name="side by side" about={{ Measure: measure.heading }} table={table} />
              </div>
            </ShownDatasets.Provider>
          );
        }}
      </Results>
    </Panel>
  );
}

function winnersOf({ columns, rows }: Table, { heading }: Measure): string {
  const runs = columns.slice(1).map(({ title }) => title);
  const winners = runs.map((_, run) => {
    const scored = rows
      .map(([name, ...cells]) => [name, cells[run]])
      .filter(([, cell]) => cell !== null);
    return namesOf(leadersOf(rankedRows(scored)));
  });
  if (runs.length > 1 && new Set(winners).size === 1)
    return `The highest ${heading} in every run: ${winners[0]}.`;
  return `The highest ${heading}: ${winners.map((winner, run) => `${winner} on ${runs[run]}`).join("; ")}.`;
}

function tableOf(runs: readonly Run[], scores: readonly Scores[], measure: Measure): Table {
  const columns = runs.map(({ id }) =>
    cellsByTitle(
      scores.find((one) => one.id === id),
      measure,
    ),
  );
  const titles = new Set(columns.flatMap((cells) => [...cells.keys()]));
  return {
    caption: `${measure.heading} in each run.`,
    columns: [
      { title: "Recommender" },
      ...runs.map((run) => ({ title: titleOfRuns([run]), digits: 3, best: "highest" as const })),
    ],
    rows: [...titles].map((title) => [title, ...columns.map((cells) => cells.get(title) ?? null)]),
    notes: [
      ...(runs.every(hasOnlyMeans) ? [] : [MARKS]),
      ...Array.from(Map.groupBy(runs, protocolOf), ([protocol, alike]) => {
        return `Run ${alike.map(({ id }) => id).join(", ")}: ${protocol}.`;
      }),
    ],
  };
}

function cellsByTitle(scores: Scores | undefined, { name }: Measure): Map<Cell, Cell> {
  const { findings, results = [] } = scores ?? {};
  if (findings)
    return new Map(readTable(findings.titled.table).rows.map(([title, cell]) => [title, cell]));
  return new Map(
    results.map(({ title, metrics }) => [title, metrics[name as keyof typeof metrics]]),
  );
}
