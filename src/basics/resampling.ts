import { Random } from "./random.ts";

/**
 * For each column, its sum in each of `count` bootstrap samples. All columns get the same draws, so
 * differences between them are paired.
 */
export function bootstrapSums(
  columns: readonly Float64Array[],
  count: number,
  seed: number,
): Float64Array[] {
  const random = new Random(seed);
  const units = columns[0].length;
  const sums = columns.map(() => new Float64Array(count));
  const timesDrawn = new Float64Array(units);
  for (let sample = 0; sample < count; sample++) {
    timesDrawn.fill(0);
    for (let draw = 0; draw < units; draw++) timesDrawn[random.below(units)]++;
    for (const [index, column] of columns.entries()) {
      let sum = 0;
      for (let unit = 0; unit < units; unit++) sum += timesDrawn[unit] * column[unit];
      sums[index][sample] = sum;
    }
  }
  return sums;
}

/**
 * For each column, its sum over each of `count` subsets that take every unit with chance ½. All
 * columns get the same subsets. One random byte chooses among eight units, from a table of sums.
 */
export function subsetSums(
  columns: readonly Float64Array[],
  count: number,
  seed: number,
): Float64Array[] {
  const random = new Random(seed, 1);
  const sums = columns.map(() => new Float64Array(count));
  const choices = new Uint8Array(count);
  const table = new Float64Array(256);
  for (let first = 0; first < columns[0].length; first += 8) {
    for (let subset = 0; subset < count; subset++) choices[subset] = random.below(256);
    for (const [index, column] of columns.entries()) {
      for (let unit = 0, bit = 1; unit < 8; unit++, bit *= 2) {
        const value = column[first + unit] ?? 0;
        for (let lower = 0; lower < bit; lower++) table[bit + lower] = table[lower] + value;
      }
      const sum = sums[index];
      for (let subset = 0; subset < count; subset++) sum[subset] += table[choices[subset]];
    }
  }
  return sums;
}

export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** The middle `confidence` share of the values. */
export function percentileInterval(values: Float64Array, confidence: number): Interval {
  const sorted = values.toSorted();
  const outside = Math.round(((sorted.length - 1) * (1 - confidence)) / 2);
  return { low: sorted[outside], high: sorted[sorted.length - 1 - outside] };
}

/** Holm's (1979) correction: the i-th smallest of m p-values is multiplied by m − i + 1. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted = [...pValues];
  const ascending = [...pValues.keys()].sort((left, right) => pValues[left] - pValues[right]);
  let largest = 0;
  for (const [rank, index] of ascending.entries()) {
    largest = Math.max(largest, Math.min(1, (pValues.length - rank) * pValues[index]));
    adjusted[index] = largest;
  }
  return adjusted;
}
