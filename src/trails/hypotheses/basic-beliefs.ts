// The building blocks for kinds of hypothesis: one function for each shape of belief matrix.
import { memoized } from "../../basics/memoized.ts";
import { groupPositions, row, rowLength, type Rows } from "../../basics/rows.ts";
import { NONE } from "../pages.ts";
import type { StateSpace } from "../state-space.ts";
import { everyState, type BasicBelief } from "./belief.ts";

const atMostOne = (): number => 1;

export function constantBelief({ size }: { readonly size: number }): BasicBelief {
  let all: Int32Array | undefined;
  return {
    kind: "basic",
    shape: { name: "constant" },
    at: () => 1,
    targets: () => (all ??= everyState({ size })),
    reach: () => size,
    ceiling: atMostOne,
  };
}

/** 1 between the states of one class. A state whose class is `NONE` has 0 even with itself. */
export function sameClassBelief(classOf: Int32Array): BasicBelief {
  const members = groupPositions(
    classOf.map((own) => own - NONE),
    maximum(classOf) + 1 - NONE,
  );
  const isAlone = (source: number): boolean => classOf[source] === NONE;
  return {
    kind: "basic",
    shape: { name: "classes", classOf },
    at: (source, target) => (classOf[source] === classOf[target] && !isAlone(source) ? 1 : 0),
    targets: (source) =>
      isAlone(source) ? new Int32Array(0) : row(members, classOf[source] - NONE),
    reach: (source) => (isAlone(source) ? 0 : rowLength(members, classOf[source] - NONE)),
    ceiling: atMostOne,
  };
}

/** The target's weight, whatever the source. */
export function targetBelief(weights: ArrayLike<number>): BasicBelief {
  const greatest = maximum(weights);
  return {
    ...constantBelief({ size: weights.length }),
    shape: { name: "target", weights },
    at: (_source, target) => weights[target],
    ceiling: () => greatest,
  };
}

export function matrixBelief({ states }: StateSpace, name: string): BasicBelief {
  const matrix = states.matrices.get(name)!;
  return sparseBelief(matrix, matrix.weights);
}

/** The weights of a sparse matrix, or 1 on each edge of a graph. */
export function sparseBelief(rows: Rows, weights?: Float64Array): BasicBelief {
  const cells = cellFinderOf(rows);
  return {
    kind: "basic",
    shape: { name: "sparse" },
    at: (source, target) => {
      const entry = cells.find(source, target);
      return entry === NONE ? 0 : weights ? weights[entry] : 1;
    },
    targets: (source) => row(rows, source),
    reach: (source) => rowLength(rows, source),
    ceiling: (source) =>
      weights ? maximum(weights.subarray(rows.offsets[source], rows.offsets[source + 1])) : 1,
  };
}

export const cellFinderOf: (rows: Rows) => CellFinder = memoized(
  (rows: Rows) => new CellFinder(rows),
);

/** Finds a cell of a sparse square matrix in constant time, by keeping one row written out. */
class CellFinder {
  private readonly rows: Rows;
  private readonly entryOfTarget: Int32Array;
  private source: number = NONE;
  private start: number = 0;
  private end: number = 0;

  constructor(rows: Rows) {
    this.rows = rows;
    this.entryOfTarget = new Int32Array(rows.offsets.length).fill(NONE);
  }

  find(source: number, target: number): number {
    if (source !== this.source) this.writeOut(source);
    const entry = this.entryOfTarget[target];
    return entry >= this.start && entry < this.end ? entry : NONE;
  }

  private writeOut(source: number): void {
    const { offsets, values } = this.rows;
    this.source = source;
    this.start = offsets[source];
    this.end = offsets[source + 1];
    for (let entry = this.start; entry < this.end; entry++) {
      this.entryOfTarget[values[entry]] = entry;
    }
  }
}

function maximum(values: ArrayLike<number>): number {
  let greatest = 0;
  for (let index = 0; index < values.length; index++) greatest = Math.max(greatest, values[index]);
  return greatest;
}
