import type { Counts } from "./counts.ts";

/**
 * ln P(counts | hypothesis) under the Dirichlet prior α(i, j) = 1 + K · φ(i, j) (Singer et al. 2015):
 *
 *     Σ_i [lnΓ(m + K) − lnΓ(m + K + n_i)] + Σ_ij [lnΓ(α_ij + n_ij) − lnΓ(α_ij)]
 */
export function logEvidence(
  counts: Counts,
  probabilities: Float64Array,
  stateCount: number,
  concentration: number,
): number {
  let rows = 0;
  for (const [total, times] of counts.rowsByTotal) {
    rows -= times * logRising(stateCount + concentration, total);
  }
  return rows + cellEvidence(counts, probabilities, concentration);
}

/** Up to this count, Γ(α + n) / Γ(α) = α (α + 1) … (α + n − 1) is multiplied out. */
const SMALL_COUNT = 12;

/**
 * The sum over cells in the formula above. Factors gather in one product, so that few logarithms
 * are taken.
 */
function cellEvidence(
  { cell, count }: Counts,
  probabilities: Float64Array,
  concentration: number,
): number {
  let sum = 0;
  let product = 1;
  for (let index = 0; index < cell.length; index++) {
    const alpha = 1 + concentration * probabilities[cell[index]];
    const n = count[index];
    if (n <= SMALL_COUNT) for (let step = 0; step < n; step++) product *= alpha + step;
    else if (alpha === 1 && n < LOG_FACTORIALS.length) sum += LOG_FACTORIALS[n];
    else sum += logRising(alpha, n);
    if (product < 1e100) continue;
    sum += Math.log(product);
    product = 1;
  }
  return sum + Math.log(product);
}

/** From here on, five terms of Stirling's series are exact to 14 decimals. */
const STIRLING_FROM = 12;

/** lnΓ(x + n) − lnΓ(x). Computing the two apart would lose digits at a large concentration. */
export function logRising(x: number, n: number): number {
  if (n === 1) return Math.log(x);
  let product = 1;
  for (; x < STIRLING_FROM && n > 0; n--) product *= x++;
  const leading = (x - 0.5) * Math.log1p(n / x) + n * (Math.log(x + n) - 1);
  return Math.log(product) + leading + (stirlingTail(x + n) - stirlingTail(x));
}

/** ψ(x + n) − ψ(x), the derivative of `logRising` in x. */
export function logRisingSlope(x: number, n: number): number {
  let sum = 0;
  for (; (x < STIRLING_FROM || n <= SMALL_COUNT) && n > 0; n--) sum += 1 / x++;
  return n === 0 ? sum : sum + Math.log1p(n / x) + digammaTail(x) - digammaTail(x + n);
}

function digammaTail(x: number): number {
  const s = 1 / (x * x);
  return 0.5 / x + (1 / 12 - (1 / 120 - (1 / 252 - (1 / 240 - s / 132) * s) * s) * s) * s;
}

function stirlingTail(x: number): number {
  const inverse = 1 / x;
  const s = inverse * inverse;
  return (1 / 12 - (1 / 360 - (1 / 1260 - (1 / 1680 - s / 1188) * s) * s) * s) * inverse;
}

/** ln n!, which is the term of every cell that a hypothesis does not believe in. */
const LOG_FACTORIALS = new Float64Array(4096).map((_, n) => logRising(1, n));
