import { scaleLinear } from "d3-scale";

export interface Axis {
  readonly label: string;
  /** On a log scale, 0 stands one step before the smallest power of ten. */
  readonly scale?: "linear" | "log";
  readonly startsAtZero?: boolean;
  /** Ticks with no thousands separator, as years need. */
  readonly isPlain?: boolean;
  /** Ticks at whole numbers only. */
  readonly isWhole?: boolean;
}

export interface Scale {
  /** Where a value lies along the axis, from 0 to 1. */
  readonly place: (value: number) => number;
  readonly ticks: readonly { readonly value: number; readonly text: string }[];
}

export function scaleOf(axis: Axis, values: readonly number[]): Scale {
  return axis.scale === "log" ? logScale(values) : linearScale(values, axis);
}

function linearScale(values: readonly number[], { startsAtZero, isPlain, isWhole }: Axis): Scale {
  const [low, high] = extent(startsAtZero ? [0, ...values] : values);
  const scale = scaleLinear([low, high], [0, 1]).nice(6);
  const format = scale.tickFormat(6, `${isPlain ? "" : ","}${isWhole ? ".0" : ""}f`);
  const ticks = scale.ticks(6).filter((value) => !isWhole || Number.isInteger(value));
  return { place: scale, ticks: ticks.map((value) => ({ value, text: format(value) })) };
}

function logScale(values: readonly number[]): Scale {
  const [lowest, highest] = extent(values.filter((value) => value > 0).map(Math.log10));
  const [first, last] = [Math.floor(lowest), Math.ceil(highest)];
  const stride = Math.ceil((last - first) / 10);
  const hasZero = values.some((value) => value <= 0);
  const start = hasZero ? first - stride : first;
  const ticks = hasZero ? [{ value: 0, text: "0" }] : [];
  for (let power = first; power <= last; power += stride) {
    ticks.push({ value: 10 ** power, text: powerOfTen(power) });
  }
  return {
    place: (value) => (value > 0 ? (Math.log10(value) - start) / (last - start) : 0),
    ticks,
  };
}

/** The lowest and highest value. They are moved apart if equal, since a scale needs a length. */
function extent(values: readonly number[]): [number, number] {
  const sorted = Float64Array.from(values).sort();
  const [low = 0, high = 0] = [sorted.at(0), sorted.at(-1)];
  return [low, high > low ? high : low + 1];
}

function powerOfTen(power: number): string {
  if (power === 0 || power === 1) return String(10 ** power);
  return `10${String(power).replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻")}`;
}
