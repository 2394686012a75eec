import type { ReactNode } from "react";
import type { DescribedMetricFragment } from "../../../generated/web/operations.ts";
import type { Table } from "../../../reports/table.ts";
import { Tabs } from "../../controls/tabs.tsx";
import { Chart } from "../../parts/chart.tsx";
import type { Measure } from "../measures.ts";
import { AccuracyTable, rankedRows } from "./accuracy-table.tsx";
import { Breakdown, Differences, FindingsTable } from "./detail-tables.tsx";
import { precisionRecallChart } from "./precision-recall.ts";
import { RepeatRun } from "./repeat-run.tsx";
import { RunRecord } from "./run-record.tsx";
import { settingsOf, titleOfRuns, type Run } from "./run.ts";
import { Verdict } from "./verdict.tsx";

interface FindingsProps {
  /** All on the same test posts. */
  readonly runs: readonly Run[];
  readonly measure: Measure;
  readonly metrics: readonly DescribedMetricFragment[];
  /** With the chosen measure in its second column. */
  readonly accuracy: Table;
  readonly curves: Table;
}

/** The outcome in words, and a tab for each way to look at it. */
export function Findings({ runs, measure, metrics, accuracy, curves }: FindingsProps): ReactNode {
  const ranked = rankedRows(accuracy.rows);
  const titles = ranked.map(([title]) => title as string);
  const about = {
    Run: runs.length === 1 ? runs[0].id : `runs ${runs.map(({ id }) => id).join(", ")}`,
  };
  const details = { runs, measure, about };
  const overview = (
    <>
      <AccuracyTable table={{ ...accuracy, rows: ranked }} about={about} metrics={metrics} />
      <Chart
        name="precision and recall"
        about={about}
        chart={precisionRecallChart(curves, titleOfRuns(runs))}
      />
    </>
  );
  const differences = titles.length > 1 && <Differences {...details} titles={titles} />;
  const isTuned = runs.some((run) => settingsOf(run).search);
  const tuning = isTuned && <FindingsTable {...details} of="SEARCH" name="tuning" />;
  const repeats = runs.map((run) => <RepeatRun key={run.id} run={run} />);
  const records = runs.map((run) => <RunRecord key={run.id} run={run} metrics={metrics} />);
  const tabs = [
    { id: "accuracy", title: "Accuracy", content: overview },
    { id: "differences", title: "Differences", content: differences },
    { id: "groups", title: "By group", content: <Breakdown {...details} /> },
    { id: "tuning", title: "Tuning", content: tuning },
    {
      id: "costs",
      title: "Costs",
      content: <FindingsTable {...details} of="COSTS" name="costs" />,
    },
    { id: "lists", title: "Beyond accuracy", content: repeats },
    { id: "record", title: "Record", content: records },
  ].filter(({ content }) => content);
  return (
    <>
      <Verdict ranked={ranked} measure={measure} subject={titleOfRuns(runs)} />
      <Tabs label="Results" name="tab" tabs={tabs} />
    </>
  );
}
