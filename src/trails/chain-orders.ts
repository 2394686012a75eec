import { FolkscopeError } from "../basics/errors.ts";
import { refuse } from "../basics/refuse.ts";
import { rowCount } from "../basics/rows.ts";
import type { Selection } from "./compare-hypotheses.ts";
import { positiveCounts, type Counts } from "./counts.ts";
import { logEvidence } from "./evidence.ts";
import { numberPairs } from "./number-pairs.ts";
import { NONE } from "./pages.ts";

export const MAX_ORDER = 10;

/** How well a Markov chain that remembers `order` states explains the trails. */
export interface ChainOrder {
  readonly order: number;
  readonly logLikelihood: number;
  /** Akaike's information criterion. Lower is better. */
  readonly aic: number;
  readonly logEvidence: number;
}

export function checkOrder(upTo: number): number {
  if (upTo >= 0 && upTo <= MAX_ORDER) return upTo;
  const message = `The highest order must be from 0 to ${MAX_ORDER}, not ${upTo}.`;
  refuse(message);
}

/**
 * The orders 0 to `upTo` (Singer et al. 2014). For order k, a trail gets k reset states in front and
 * one behind. Each visit is counted in the row of its history, the k states before it.
 */
export function chainOrders(selection: Selection, upTo: number): ChainOrder[] {
  checkOrder(upTo);
  const reset = selection.trails.states.pageOfState.length;
  const visits = visitsOf(selection, reset);
  const histories = new Int32Array(visits.length);
  const orders: ChainOrder[] = [];
  for (let order = 0, historyCount = 1; order <= upTo; order++) {
    const { pair: cell, source: row } = numberPairs(histories, historyCount, visits, reset + 1);
    const count = new Float64Array(row.length);
    for (let visit = 0; visit < visits.length; visit++) count[cell[visit]]++;
    orders.push(scored(positiveCounts(count, row), order, reset + 1));

    // A visit with its history is the next visit's history of one more state. History 0 is all resets.
    for (let visit = 1; visit < visits.length; visit++) {
      histories[visit] = visits[visit - 1] === reset ? 0 : cell[visit - 1] + 1;
    }
    historyCount = row.length + 1;
  }
  return orders;
}

/** Trail after trail: its first source, every target, and the reset state. */
function visitsOf({ trails, has }: Selection, reset: number): Int32Array {
  const { byTrail, links, transitions } = trails;
  if (transitions.trail.some((trail, transition) => trail === NONE && has(transition))) {
    throw new FolkscopeError(
      "INSUFFICIENT_DATA",
      "The order of the chain needs whole trails, but some of these transitions are in none: they " +
        'are counted, or have no visitor. The filter {"step": {"min": 1}} keeps any others.',
    );
  }
  const visits = new Int32Array(byTrail.values.length + 2 * rowCount(byTrail));
  let length = 0;
  for (let trail = 0, next = 0; trail < rowCount(byTrail); trail++) {
    const start = length;
    for (; next < byTrail.offsets[trail + 1]; next++) {
      if (!has(byTrail.values[next])) continue;
      const link = transitions.link[byTrail.values[next]];
      if (length === start) visits[length++] = links.source[link];
      visits[length++] = links.values[link];
    }
    if (length > start) visits[length++] = reset;
  }
  return visits.subarray(0, length);
}

function scored(counts: Counts, order: number, stateCount: number): ChainOrder {
  // ln L = Σ n_ij · ln(n_ij / n_i)
  let logLikelihood = 0;
  for (let cell = 0; cell < counts.count.length; cell++) {
    const n = counts.count[cell];
    if (n > 1) logLikelihood += n * Math.log(n);
  }
  for (const [total, rows] of counts.rowsByTotal) logLikelihood -= rows * total * Math.log(total);
  const parameters = stateCount ** order * (stateCount - 1);
  // At concentration 0 the prior is 1 in every cell, whatever the probabilities are.
  const anyProbabilities = new Float64Array(counts.count.length);
  return {
    order,
    logLikelihood,
    aic: 2 * parameters - 2 * logLikelihood,
    logEvidence: logEvidence(counts, anyProbabilities, stateCount, 0),
  };
}
