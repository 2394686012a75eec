import { fittedBins, type CurveFit, type ReuseCurve } from "../folksonomy/reuse-curve.ts";
import type { TagReuse } from "../folksonomy/tag-reuse.ts";
import type { LineChart, Series } from "./line-chart.ts";
import type { Table } from "./table.ts";

/** What makes a user reuse a tag, with the x of its curve. */
const FACTORS = {
  FREQUENCY: { name: "Frequency", x: "The user's earlier posts with the tag" },
  RECENCY: { name: "Recency", x: "Seconds since the user last used the tag, plus one" },
  CONTEXT: { name: "Semantic context", x: "Co-occurrences with the resource's tags, plus one" },
} as const;

export type ReuseFactor = keyof typeof FACTORS;

const UNITS = [
  ["days", 86_400],
  ["hours", 3600],
  ["minutes", 60],
] as const;

/** Says what the fit of recency leaves out. */
export function reuseNotice({ byRecency: { bins, fittedFrom } }: TagReuse): string {
  const [unit, seconds] = UNITS.find(([, length]) => fittedFrom >= 2 * length) ?? ["seconds", 1];
  const reusesIn = (some: typeof bins): string =>
    some.reduce((sum, { reuses }) => sum + reuses, 0).toLocaleString("en");
  const leftOut = bins.filter(({ from }) => from < fittedFrom);
  return (
    `The fit of recency leaves out ages under ${Math.round(fittedFrom / seconds)} ${unit}, which are ` +
    `bursts of posts or finer than the data's times (${reusesIn(leftOut)} of ${reusesIn(bins)} reuses).`
  );
}

/** The two fits of each factor. */
export function reuseTable(dataset: string, reuse: TagReuse, byContext: ReuseCurve): Table {
  const { byFrequency, byRecency, decay, decayInterval, resampled } = reuse;
  const curves = [
    ["FREQUENCY", byFrequency],
    ["RECENCY", byRecency],
    ["CONTEXT", byContext],
  ] as const;
  const interval = decayInterval
    ? ` (95 % interval ${decayInterval.low.toFixed(3)} to ${decayInterval.high.toFixed(3)}, by a bootstrap over ${resampled})`
    : "";
  return {
    caption: `How the reuse of a tag depends on three factors, on ${dataset}.`,
    columns: [
      { title: "Factor" },
      { title: "Fitted reuses" },
      ...["Exponent", "R² of power law", "R² of exponential"].map((title) => ({
        title,
        digits: 3,
      })),
    ],
    rows: curves.map(([factor, { bins, fittedFrom, powerLaw, exponential }]) => [
      FACTORS[factor].name,
      fittedBins({ bins, fittedFrom }).reduce((sum, { reuses }) => sum + reuses, 0),
      powerLaw && {
        value: powerLaw.slope,
        interval:
          factor === "RECENCY" && decayInterval
            ? { low: -decayInterval.high, high: -decayInterval.low }
            : undefined,
      },
      powerLaw?.rSquared ?? null,
      exponential?.rSquared ?? null,
    ]),
    notes: [
      ...(decay === null
        ? []
        : [`Tags are forgotten with a decay of d = ${decay.toFixed(3)}${interval}.`]),
      reuseNotice(reuse),
      ...(curves.some(([, { powerLaw }]) => !powerLaw)
        ? ["A fit needs reuses in three bins."]
        : []),
      ...(byContext.bins.length === 0
        ? ["No user's latest post is on a resource that already had tags, so there is no context."]
        : []),
    ],
  };
}

/** Every bin of the three curves, to draw or fit elsewhere. */
export function reuseBinTable(dataset: string, reuse: TagReuse, byContext: ReuseCurve): Table {
  const curves = [
    ["FREQUENCY", reuse.byFrequency],
    ["RECENCY", reuse.byRecency],
    ["CONTEXT", byContext],
  ] as const;
  return {
    caption: `The probability of reusing a tag, on ${dataset}.`,
    columns: [
      { title: "Factor" },
      { title: "From" },
      { title: "Mean", digits: 1 },
      { title: "Opportunities" },
      { title: "Reuses" },
      { title: "Probability", digits: 4 },
      { title: "Fitted" },
    ],
    sectionColumns: 1,
    rows: curves.flatMap(([factor, { bins, fittedFrom }]) =>
      bins.map(({ from, mean, opportunities, reuses, probability }) => {
        const isFitted = fittedBins({ bins, fittedFrom }).some((bin) => bin.from === from);
        return [
          FACTORS[factor].name,
          from,
          mean,
          opportunities,
          reuses,
          probability,
          isFitted ? "yes" : "no",
        ];
      }),
    ),
    notes: [reuseNotice(reuse)],
  };
}

/** On logarithmic axes, where a power law is a straight line. */
export function reuseChart(dataset: string, factor: ReuseFactor, curve: ReuseCurve): LineChart {
  const points = curve.bins.filter(({ reuses }) => reuses > 0);
  const fitted = fittedBins(curve);
  const measured = (name: string, bins: typeof points): Series => ({
    name,
    only: "markers",
    points: bins.map(({ mean, probability }) => [mean, probability]),
  });
  // The fitted exponential falls far below the measurements, so it must not stretch the axis.
  const probabilities = points.map(({ probability }) => probability);
  const [lowest, highest] = [
    Math.min(...probabilities) / 3,
    Math.min(1, 3 * Math.max(...probabilities)),
  ];
  const line = (name: string, fit: CurveFit | null, scale: (x: number) => number): Series => ({
    name: fit ? `${name}, R² = ${fit.rSquared.toFixed(2)}` : name,
    only: "line",
    points: fitted.flatMap(({ mean }) => {
      const probability = fit ? Math.exp(fit.intercept + fit.slope * scale(mean)) : NaN;
      return probability >= lowest && probability <= highest ? [[mean, probability] as const] : [];
    }),
  });
  return {
    title: `${dataset}: reuse of a tag by ${FACTORS[factor].name.toLowerCase()}`,
    x: { label: FACTORS[factor].x, scale: "log" },
    y: { label: "Probability of reuse", scale: "log" },
    series: [
      measured("Measured", fitted),
      line("Power law", curve.powerLaw, Math.log),
      line("Exponential", curve.exponential, (x) => x),
      measured(
        "Left out of the fit",
        points.filter((bin) => !fitted.includes(bin)),
      ),
    ].filter((series) => series.points.length > 0),
  };
}
