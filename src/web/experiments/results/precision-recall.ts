import type { LineChart } from "../../../reports/line-chart.ts";
import { estimateOf, type Table } from "../../../reports/table.ts";

/** Figure 2 of Kowald (2015), from the table `CURVES`: a line for each recommender, with k rising to the right. */
export function precisionRecallChart({ columns, rows }: Table, subject: string): LineChart {
  const axes = ["R", "P"].map((metric) => columns.findIndex(({ title }) => title === metric));
  return {
    title: `Precision and recall for k = 1 to 10 on ${subject}`,
    x: { label: "Recall", startsAtZero: true },
    y: { label: "Precision", startsAtZero: true },
    series: Array.from(
      Map.groupBy(rows, ([title]) => title as string),
      ([name, byLength]) => ({
        name,
        points: byLength.map((row) => {
          const [recall, precision] = axes.map((column) => estimateOf(row[column])!.value);
          return [recall, precision];
        }),
      }),
    ),
  };
}
