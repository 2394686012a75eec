import type { ReactNode } from "react";
import { lineChartSvg, type LineChart } from "../../reports/line-chart.ts";
import { Figure, type FigureProps } from "./figure.tsx";

interface ChartProps extends Pick<FigureProps, "name" | "about"> {
  /** Its title has to name the data set, as `titleOf` does. */
  readonly chart: LineChart;
}

/** A line chart as a figure, which on a phone has its legend below it. */
export function Chart({ chart, ...figure }: ChartProps): ReactNode {
  const [svg, narrowSvg] = [lineChartSvg(chart), lineChartSvg(chart, "narrow")];
  return <Figure {...figure} description={chart.title} svg={svg} narrowSvg={narrowSvg} />;
}
