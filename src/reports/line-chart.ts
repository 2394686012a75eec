import stringWidth from "string-width";
import { scaleOf, type Axis, type Scale } from "./chart-axis.ts";
import { printable } from "./printable.ts";
import { drawSeries, type Position } from "./series-style.ts";
import { svgElement, svgText } from "./svg.ts";
import { wrapText } from "./wrap-text.ts";

export interface LineChart {
  readonly title: string;
  readonly x: Axis;
  readonly y: Axis;
  /** The legend lists them in this order. Points that are not finite are left out. */
  readonly series: readonly Series[];
}

export interface Series {
  readonly name: string;
  readonly points: readonly Position[];
  /** Measurements have only markers, and a fitted curve only a line. By default there are both. */
  readonly only?: "markers" | "line";
}

/** The size of the plot itself, and where the legend stands. */
const LAYOUTS = {
  wide: { width: 480, height: 360, isLegendBelow: false },
  narrow: { width: 300, height: 260, isLegendBelow: true },
};
type Plot = (typeof LAYOUTS)[keyof typeof LAYOUTS];

const MARGIN = { top: 44, right: 16, bottom: 52 };
const FONT_SIZE = 13;
/** Generous for a sans-serif font, since SVG cannot measure text. */
const CHARACTER_WIDTH = 0.66 * FONT_SIZE;
const LEGEND_ROW = 19;
const LINE_HEIGHT = 15;
/**
 * The legend's width in characters. A longer name goes on in the next line, so that the plot keeps
 * its size.
 */
const LEGEND_COLUMNS = 30;

/** A self-contained SVG figure with a legend. The narrow layout can be read on a phone. */
export function lineChartSvg(chart: LineChart, layout: keyof typeof LAYOUTS = "wide"): string {
  const plot = LAYOUTS[layout];
  const lines = chart.series.map(({ points }) =>
    points.filter((point) => point.every(Number.isFinite)),
  );
  const x = scaleOf(
    chart.x,
    lines.flat().map(([value]) => value),
  );
  const y = scaleOf(
    chart.y,
    lines.flat().map(([, value]) => value),
  );
  const position = ([across, up]: Position): Position => [
    x.place(across) * plot.width,
    (1 - y.place(up)) * plot.height,
  ];

  const left = 36 + widthOf(y.ticks.map(({ text }) => text));
  const names = chart.series.map(({ name }) => wrapText(printable(name), LEGEND_COLUMNS));
  const legend: Position = plot.isLegendBelow
    ? [0, plot.height + MARGIN.bottom + 12]
    : [plot.width + 18, 8];
  const width = left + Math.max(plot.width + MARGIN.right, legend[0] + 54 + widthOf(names.flat()));
  const title = wrapText(printable(chart.title), (width - left) / CHARACTER_WIDTH);
  const top = MARGIN.top + (title.length - 1) * LINE_HEIGHT;
  const height = top + Math.max(plot.height + MARGIN.bottom, legend[1] + legendHeight(names));
  const drawing = svgElement(
    "g",
    { transform: `translate(${left} ${top})` },
    ...title.map((text, line) =>
      svgText(text, { y: MARGIN.top - top - 18 + line * LINE_HEIGHT, "font-weight": "bold" }),
    ),
    ...horizontalAxis(plot, x, chart.x.label),
    ...verticalAxis(plot, y, chart.y.label, left),
    svgElement("rect", { width: plot.width, height: plot.height, fill: "none", stroke: "#444" }),
    ...lines.map((points, index) => draw(index, chart.series[index], points.map(position))),
    ...chart.series.map((series, index) => legendEntry(series, index, names, legend)),
  );
  return `${svgElement(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "font-family": "Helvetica, Arial, sans-serif",
      "font-size": FONT_SIZE,
    },
    svgText(chart.title, {}, "title"),
    svgElement("rect", { width, height, fill: "white" }),
    drawing,
  )}\n`;
}

function horizontalAxis(plot: Plot, scale: Scale, label: string): string[] {
  const ticks = scale.ticks.flatMap(({ value, text }) => {
    const x = scale.place(value) * plot.width;
    return [
      svgElement("line", { x1: x, x2: x, y2: plot.height, stroke: "#e4e4e4" }),
      svgText(text, { x, y: plot.height + 18, "text-anchor": "middle" }),
    ];
  });
  return [
    ...ticks,
    svgText(label, { x: plot.width / 2, y: plot.height + 40, "text-anchor": "middle" }),
  ];
}

function verticalAxis(plot: Plot, scale: Scale, label: string, margin: number): string[] {
  const ticks = scale.ticks.flatMap(({ value, text }) => {
    const y = (1 - scale.place(value)) * plot.height;
    return [
      svgElement("line", { y1: y, y2: y, x2: plot.width, stroke: "#e4e4e4" }),
      svgText(text, { x: -8, y: y + 4, "text-anchor": "end" }),
    ];
  });
  const transform = `translate(${20 - margin} ${plot.height / 2}) rotate(-90)`;
  return [...ticks, svgText(label, { transform, "text-anchor": "middle" })];
}

function draw(index: number, { only }: Series, line: Position[], marked?: Position[]): string {
  if (only === "markers") return drawSeries(index, [], marked ?? line);
  return drawSeries(index, line, only === "line" ? [] : marked);
}

/** `names` has the lines of each series' name. */
function legendEntry(
  series: Series,
  index: number,
  names: readonly string[][],
  [x, top]: Position,
): string {
  const y = top + legendHeight(names.slice(0, index));
  const sample = draw(
    index,
    series,
    [
      [x, y],
      [x + 36, y],
    ],
    [[x + 18, y]],
  );
  const lines = names[index].map((text, line) =>
    svgText(text, { x: x + 44, y: y + 4 + line * LINE_HEIGHT }),
  );
  return sample + lines.join("");
}

function legendHeight(names: readonly string[][]): number {
  return names.reduce((sum, lines) => sum + LEGEND_ROW + (lines.length - 1) * LINE_HEIGHT, 0);
}

function widthOf(texts: readonly string[]): number {
  const columns = texts.reduce((most, text) => Math.max(most, stringWidth(printable(text))), 0);
  return Math.ceil(columns * CHARACTER_WIDTH);
}
