import type { ReactNode } from "react";
import { DistributionsDocument, type SpreadFragment } from "../../generated/web/operations.ts";
import type { LineChart } from "../../reports/line-chart.ts";
import { Chart } from "../parts/chart.tsx";
import { DataTable } from "../parts/data-table.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { titleOf, type ViewProps } from "../parts/view.ts";

export function DistributionsPanel({ dataset }: ViewProps): ReactNode {
  return (
    <QueryPanel
      title="How posts are spread"
      query={DistributionsDocument}
      variables={{ dataset: dataset.name }}
    >
      {({ user, tag, resource }) => {
        const spreads = Object.entries({ Users: user, Tags: tag, Resources: resource });
        const title = `${titleOf(dataset)}: how posts are spread`;
        const chart: LineChart = {
          title,
          x: { label: "Posts", scale: "log" },
          y: { label: "How many have at least that many", scale: "log" },
          series: spreads.map(([name, spread]) => ({ name, points: atLeast(spread) })),
        };
        const table = {
          caption: `Posts for each user, tag and resource of ${titleOf(dataset)}`,
          columns: [
            { title: "Of" },
            { title: "Median" },
            { title: "Mean", digits: 1 },
            { title: "Most" },
          ],
          rows: spreads.map(([name, { distribution }]) => [
            name,
            ...(["median", "mean", "max"] as const).map((figure) => distribution?.[figure] ?? null),
          ]),
        };
        return (
          <>
            <Chart name="distributions" chart={chart} />
            <DataTable name="distributions" table={table} />
          </>
        );
      }}
    </QueryPanel>
  );
}

/** For each count that occurs, how many groups have that many posts or more. */
function atLeast({ totalCount, distribution }: SpreadFragment): [number, number][] {
  let remaining = totalCount;
  return (distribution?.frequencies ?? []).map(({ count, groups }) => [
    count,
    (remaining -= groups) + groups,
  ]);
}
