import type { ReactNode } from "react";
import {
  ActivityDocument,
  DistributionsDocument,
  type SpreadFragment,
} from "../../generated/web/operations.ts";
import { lineChartSvg } from "../../reports/line-chart.ts";
import { DataTable } from "../parts/data-table.tsx";
import { Figure } from "../parts/figure.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { Empty } from "../parts/states.tsx";
import { titleOf, type ViewProps } from "../parts/view.ts";

export function ActivityPanel({ dataset }: ViewProps): ReactNode {
  return (
    <QueryPanel title="Activity" query={ActivityDocument} variables={{ dataset: dataset.name }}>
      {({ countPosts: { groups } }) => {
        const { points, strays } = withoutEarlyStrays(postsByMonth(groups));
        if (points.length === 0)
          return (
            <Empty>No post has a time. Import a file with a time column to see activity.</Empty>
          );
        const title = `${titleOf(dataset)}: activity over time`;
        const axes = {
          x: {
            label: strays > 0 ? `Year (not shown: ${strays} earlier posts)` : "Year",
            isPlain: true,
          },
          y: { label: "Posts a month", startsAtZero: true },
        };
        return (
          <Figure
            name="activity"
            description={title}
            svg={lineChartSvg({ title, ...axes, series: [{ name: "Posts", points }] })}
          />
        );
      }}
    </QueryPanel>
  );
}

/** A month with no posts has no group, and the line must still go down to zero there. */
function postsByMonth(
  groups: readonly { time: string | null; count: number }[],
): [number, number][] {
  const counts = new Map<number, number>();
  for (const { time, count } of groups) {
    if (time)
      counts.set(new Date(time).getUTCFullYear() * 12 + new Date(time).getUTCMonth(), count);
  }
  const points: [number, number][] = [];
  for (
    let month = Math.min(...counts.keys()), last = Math.max(...counts.keys());
    month <= last;
    month++
  ) {
    points.push([month / 12, counts.get(month) ?? 0]);
  }
  return points;
}

/** A few wrong dates, as Last.fm has from 1956, would squeeze all real activity into a corner. */
function withoutEarlyStrays(all: [number, number][]): {
  points: [number, number][];
  strays: number;
} {
  const total = all.reduce((sum, [, posts]) => sum + posts, 0);
  let [first, strays] = [0, 0];
  for (; first < all.length && strays + all[first][1] < total / 1000; first++)
    strays += all[first][1];
  return first > all.length / 2 ? { points: all.slice(first), strays } : { points: all, strays: 0 };
}

export function DistributionsPanel({ dataset }: ViewProps): ReactNode {
  return (
    <QueryPanel
      title="Distributions"
      query={DistributionsDocument}
      variables={{ dataset: dataset.name }}
    >
      {({ user, tag, resource }) => {
        const spreads = Object.entries({ Users: user, Tags: tag, Resources: resource });
        if (!user.distribution)
          return <Empty>This data set has no posts. Import some to see how they are spread.</Empty>;
        const title = `${titleOf(dataset)}: how posts are spread`;
        const svg = lineChartSvg({
          title,
          x: { label: "Posts", scale: "log" },
          y: { label: "How many have at least that many", scale: "log" },
          series: spreads.map(([name, spread]) => ({ name, points: atLeast(spread) })),
        });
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
            <Figure name="distributions" description={title} svg={svg} />
            <DataTable name="distributions" table={table} />
          </>
        );
      }}
    </QueryPanel>
  );
}

function atLeast({ totalCount, distribution }: SpreadFragment): [number, number][] {
  let remaining = totalCount;
  return (distribution?.frequencies ?? []).map(({ count, groups }) => [
    count,
    (remaining -= groups) + groups,
  ]);
}
