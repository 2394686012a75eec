import { svgElement } from "./svg.ts";

/** Okabe and Ito's palette for colour-blind readers, without the yellow that is lost on white. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#000000", "#cc79a7", "#e69f00", "#56b4e9"];
const DASHES = [undefined, "7 3", "2 2.5", "8 2.5 2 2.5"];
const MARKERS = [
  "m-3.4 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0-6.8 0z",
  "m-3-3h6v6h-6z",
  "m0-4.2l4 7h-8z",
  "m0-4.3l4.3 4.3-4.3 4.3-4.3-4.3z",
  "m0 4.2l4-7h-8z",
  "m-1.3-4h2.6v2.7h2.7v2.6h-2.7v2.7h-2.6v-2.7h-2.7v-2.6h2.7z",
];

const MAX_MARKERS = 12;

export type Position = readonly [x: number, y: number];

/** The first 24 series differ in dashes and markers alone, so they can be told apart in grey. */
export function drawSeries(
  index: number,
  line: readonly Position[],
  marked: readonly Position[] = evenlySpaced(line),
): string {
  const colour = COLOURS[index % COLOURS.length];
  const round = Math.floor(index / MARKERS.length);
  const marker = MARKERS[index % MARKERS.length];
  const at = ([x, y]: Position): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  return svgElement(
    "g",
    { stroke: colour },
    svgElement("polyline", {
      points: line.map(at).join(" "),
      fill: "none",
      "stroke-width": 1.5,
      "stroke-dasharray": DASHES[round % DASHES.length],
    }),
    svgElement("path", {
      d: marked.map((position) => `M${at(position)}${marker}`).join(""),
      fill: round % 2 === 0 ? colour : "white",
    }),
  );
}

/** Markers on every point of a long series would hide its line. */
function evenlySpaced(line: readonly Position[]): Position[] {
  const stride = Math.ceil(line.length / MAX_MARKERS);
  return line.filter((_, index) => index % stride === 0);
}
