import type { Random } from "../../../basics/random.ts";
import type { Gradients } from "./loss.ts";

/** A row whose gradient is this many times the mean is always kept. */
const CERTAIN_AT = 8;

/** Some rows, with gradients scaled so that their sums estimate those of all rows. */
export interface RowSample extends Gradients {
  readonly rows: Int32Array;
}

export function maxSampleSize(rowCount: number): number {
  return Math.ceil(rowCount / CERTAIN_AT) + 1;
}

/**
 * Keeps a row with a probability in proportion to its gradient. Most candidates are plainly wrong
 * and have almost none, so a small sample finds the same splits.
 */
export function sampleRows(gradients: Gradients, random: Random): RowSample {
  const { pull, curvature } = gradients;
  let total = 0;
  for (let row = 0; row < pull.length; row++) total += Math.abs(pull[row]);
  const step = (CERTAIN_AT * total) / pull.length;
  const capacity = maxSampleSize(pull.length);
  const rows = new Int32Array(capacity);
  const kept = { pull: new Float32Array(capacity), curvature: new Float32Array(capacity) };
  let size = 0;
  // Systematic sampling: one random start, then a row at every step along the summed gradients.
  let untilNext = random.next() * step;
  for (let row = 0; row < pull.length; row++) {
    const share = Math.min(Math.abs(pull[row]), step);
    untilNext -= share;
    if (untilNext >= 0) continue;
    untilNext += step;
    rows[size] = row;
    kept.pull[size] = (pull[row] * step) / share;
    kept.curvature[size++] = (curvature[row] * step) / share;
  }
  return { rows: rows.subarray(0, size), ...kept };
}
