import type { ReactNode } from "react";
import { PostActivityDocument, RequestActivityDocument } from "../../generated/web/operations.ts";
import type { LineChart } from "../../reports/line-chart.ts";
import { useData } from "../api/use-data.ts";
import { Chart } from "../parts/chart.tsx";
import { Panel } from "../parts/panel.tsx";
import { Results } from "../parts/results.tsx";
import { Empty } from "../parts/states.tsx";
import { count, titleOf, type ViewProps } from "../parts/view.ts";
import { activityOf, type Unit } from "./activity.ts";

/** A shorter history is shown by the day. */
const FEWEST_MONTHS = 24;

export function ActivityPanel({
  dataset,
  of,
}: ViewProps & { of: "Posts" | "Requests" }): ReactNode {
  const query = of === "Posts" ? PostActivityDocument : RequestActivityDocument;
  const variablesOf = (unit: Unit): { dataset: string; unit: Unit } => ({
    dataset: dataset.name,
    unit,
  });
  const byMonth = useData(query, variablesOf("MONTH"));
  const months = byMonth.data?.dataset && activityOf(byMonth.data.dataset.counts, "MONTH");
  const unit = months && months.points.length < FEWEST_MONTHS ? "DAY" : "MONTH";
  const byDay = useData(query, variablesOf("DAY"), unit !== "DAY");
  const title = `${titleOf(dataset)}: ${of.toLowerCase()} over time`;
  return (
    <Panel title={`${of} over time`} behind={{ query, variables: variablesOf(unit) }}>
      <Results of={unit === "DAY" ? byDay : byMonth}>
        {(data) => {
          const activity = data.dataset && activityOf(data.dataset.counts, unit);
          if (!activity) return <Empty>None of its {of.toLowerCase()} has a time.</Empty>;
          const { points, firstDay, strays } = activity;
          const period = unit === "DAY" ? `Day, from ${firstDay}` : "Year";
          const omitted = strays > 0 ? ` (not shown: ${count(strays)} far earlier)` : "";
          const chart: LineChart = {
            title,
            x: { label: period + omitted, isPlain: true, isWhole: true },
            y: { label: `${of} a ${unit.toLowerCase()}`, startsAtZero: true },
            series: [{ name: of, points, only: points.length > 1 ? "line" : undefined }],
          };
          return <Chart name={`${of} over time`} chart={chart} />;
        }}
      </Results>
    </Panel>
  );
}
