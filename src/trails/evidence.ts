import gammaln from "@stdlib/math-base-special-gammaln";
import { FolkscopeError } from "../basics/errors.ts";
import type { Counts } from "./counts.ts";

export const MAX_CONCENTRATION = 1e15;
export const MAX_CONCENTRATIONS = 100;

/** 0, then the powers of ten up to the first that reaches 100 · m. */
export function defaultConcentrations(stateCount: number): number[] {
  const concentrations = [0, 1];
  for (let k = 1; k < 100 * stateCount;) concentrations.push((k *= 10));
  return concentrations;
}

export function checkConcentrations(concentrations: readonly number[]): readonly number[] {
  const { length } = concentrations;
  if (length === 0 || length > MAX_CONCENTRATIONS) {
    const message = `Give 1 to ${MAX_CONCENTRATIONS} concentrations, not ${length}.`;
    throw new FolkscopeError(length === 0 ? "BAD_USER_INPUT" : "LIMIT_EXCEEDED", message);
  }
  const bad = concentrations.find((k) => !(k >= 0 && k <= MAX_CONCENTRATION));
  if (bad === undefined) return concentrations;
  const message = `A concentration must be from 0 to ${MAX_CONCENTRATION.toExponential()}, not ${bad}.`;
  throw new FolkscopeError("BAD_USER_INPUT", message);
}

/**
 * ln P(counts | hypothesis) under the Dirichlet prior α(i, j) = 1 + K · φ(i, j) (Singer et al. 2015):
 *
 *     Σ_i [lnΓ(m + K) − lnΓ(m + K + n_i)] + Σ_ij [lnΓ(α_ij + n_ij) − lnΓ(α_ij)]
 *
 * The first sum is the same for all hypotheses, so the result is a function of φ by link.
 */
export function logEvidence(
  counts: Counts,
  stateCount: number,
  concentration: number,
): (probabilities: Float64Array) => number {
  let rows = 0;
  for (const [total, sources] of counts.sourcesByTotal) {
    rows -= sources * logRising(stateCount + concentration, total);
  }
  return (probabilities) => rows + cellEvidence(counts, probabilities, concentration);
}

/** Up to this count, Γ(α + n) / Γ(α) = α (α + 1) … (α + n − 1) is multiplied out. */
const SMALL_COUNT = 12;

/** The second sum. Factors gather in one product, so that few logarithms are taken. */
export function cellEvidence(
  { link, count }: Counts,
  probabilities: Float64Array,
  concentration: number,
): number {
  let sum = 0;
  let product = 1;
  for (let cell = 0; cell < link.length; cell++) {
    const alpha = 1 + concentration * probabilities[link[cell]];
    const n = count[cell];
    if (n > SMALL_COUNT) sum += logRising(alpha, n);
    else for (let step = 0; step < n; step++) product *= alpha + step;
    if (product < 1e100) continue;
    sum += Math.log(product);
    product = 1;
  }
  return sum + Math.log(product);
}

/** lnΓ(x + n) − lnΓ(x). For a large x the two would cancel, so Stirling's series is subtracted. */
export function logRising(x: number, n: number): number {
  if (x < 1000) return gammaln(x + n) - gammaln(x);
  return (x - 0.5) * Math.log1p(n / x) + n * (Math.log(x + n) - 1) - n / (12 * x * (x + n));
}
