import type { Trails } from "./trails.ts";

/** Says which cell of a transition matrix each transition falls into. Cells lie row by row. */
export interface Chain {
  readonly cellOfTransition: Int32Array;
  /** Indexed by cell. With groups, each source has a row in each group. */
  readonly row: Int32Array;
  readonly source: Int32Array;
}

/** The chain with no groups, whose cells are the observed links. */
export function plainChain({ links, transitions }: Trails): Chain {
  return { cellOfTransition: transitions.link, row: links.source, source: links.source };
}

/** The cells of a count matrix that are above 0, row by row. */
export interface Counts {
  readonly cell: Int32Array;
  readonly count: Float64Array;
  /** How many rows have each number of transitions. */
  readonly rowsByTotal: ReadonlyMap<number, number>;
}

/** How many times a transition counts. Usually that is once or never. */
export type TransitionWeight = (transition: number) => number | boolean;

export function countTransitions(
  trails: Trails,
  weigh: TransitionWeight,
  { cellOfTransition, row }: Chain = plainChain(trails),
): Counts {
  const { count: times } = trails.transitions;
  const count = new Float64Array(row.length);
  for (let transition = 0; transition < times.length; transition++) {
    count[cellOfTransition[transition]] += times[transition] * Number(weigh(transition));
  }
  return positiveCounts(count, row);
}

/**
 * Keeps the cells whose count is above 0. `count` and `row` are indexed by cell, and `count` is
 * overwritten.
 */
export function positiveCounts(count: Float64Array, row: Int32Array): Counts {
  const cell = new Int32Array(count.length);
  const rowsByTotal = new Map<number, number>();
  let [cells, rowsOfOne] = [0, 0];
  for (let next = 0; next < count.length;) {
    let total = 0;
    for (const current = row[next]; next < count.length && row[next] === current; next++) {
      if (count[next] === 0) continue;
      total += count[next];
      cell[cells] = next;
      count[cells++] = count[next];
    }
    // Most rows have one transition, so those are counted without a look-up in the map.
    if (total === 1) rowsOfOne++;
    else if (total > 0) rowsByTotal.set(total, (rowsByTotal.get(total) ?? 0) + 1);
  }
  rowsByTotal.set(1, rowsOfOne);
  return { cell: cell.subarray(0, cells), count: count.subarray(0, cells), rowsByTotal };
}

export function totalOf({ rowsByTotal }: Counts): number {
  return [...rowsByTotal].reduce((sum, [total, rows]) => sum + total * rows, 0);
}
