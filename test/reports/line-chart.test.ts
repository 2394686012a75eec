import { describe, expect, it } from "vitest";
import { scaleOf } from "../../src/reports/chart-axis.ts";
import { lineChartSvg } from "../../src/reports/line-chart.ts";

const chart = (series) => ({ title: "T", x: { label: "X" }, y: { label: "Y" }, series });

describe("a line chart", () => {
  it("draws larger values further right and further up", () => {
    const points = [
      [0, 0],
      [5, 1],
      [10, 4],
    ];
    expect(lineChartSvg(chart([{ name: "a", points }]))).toContain(
      'points="0.0 360.0 240.0 270.0 480.0 0.0"',
    );
  });

  it("marks a long series at twelve points, and can write years plainly", () => {
    const points = Array.from({ length: 600 }, (_, index) => [2000 + index / 60, index]);
    const svg = lineChartSvg({
      ...chart([{ name: "a", points }]),
      x: { label: "", isPlain: true },
    });
    expect(/ d="([^"]*)"/.exec(svg)[1].match(/M/g)).toHaveLength(12);
    expect(svg).toContain(">2004<");
  });

  it("wraps a long name in its legend, and moves the next one down", () => {
    const names = [
      "0.25*folk*tfidf + 0.25*user*tfidf + 0.5*same(category)",
      "x".repeat(70),
      "last",
    ];
    const svg = lineChartSvg(chart(names.map((name) => ({ name, points: [] }))));
    const legend = [...svg.matchAll(/<text x="542" y="(\d+)">([^<]*)</g)];
    expect(legend.map(([, y, text]) => [Number(y), text])).toEqual([
      [12, "0.25*folk*tfidf + 0.25*user*"],
      [27, "tfidf + 0.5*same(category)"],
      [46, "x".repeat(30)],
      [61, "x".repeat(30)],
      [76, "x".repeat(10)],
      [95, "last"],
    ]);
  });

  it("wraps a long title, and grows no wider", () => {
    const [short, long] = ["T", "many words ".repeat(20)].map((title) =>
      lineChartSvg({ ...chart([]), title }),
    );
    const widthOf = (svg) => /width="(\d+)"/.exec(svg)[1];
    expect(widthOf(long)).toBe(widthOf(short));
    expect(long.match(/font-weight="bold"/g)).toHaveLength(4);
  });

  it("has its legend below a smaller plot in the narrow layout", () => {
    const svg = lineChartSvg(
      chart([
        {
          name: "a",
          points: [
            [0, 0],
            [1, 1],
          ],
        },
      ]),
      "narrow",
    );
    expect(svg).toContain('points="0.0 260.0 300.0 0.0"');
    expect(svg).toContain('<text x="44" y="328">a<');
  });

  it("keeps a name as text", () => {
    const svg = lineChartSvg(chart([{ name: "<script>&\0", points: [] }]));
    expect(svg).toContain(String.raw`>&#60;script&#62;&#38;\u{0}<`);
  });

  it.each([
    [[]],
    [[[1, 1]]],
    [
      [
        [1, -Infinity],
        [2, NaN],
      ],
    ],
  ])("has only real coordinates for %j", (points) => {
    expect(lineChartSvg(chart([{ name: "a", points }]))).not.toMatch(/NaN|Infinity/);
  });

  it("puts 0 one step before the first power of ten on a log scale", () => {
    const { ticks, place } = scaleOf({ label: "K", scale: "log" }, [0, 1, 1000]);
    expect(ticks.map(({ text }) => text)).toEqual(["0", "1", "10", "10²", "10³"]);
    expect([0, 1, 1000].map(place)).toEqual([0, 0.25, 1]);
  });
});
