import { row, rowLength, type Rows, type WeightedRows } from "../../basics/rows.ts";
import { NONE } from "../pages.ts";
import type { StateSpace } from "../state-space.ts";
import { everyState, type Basic } from "./belief.ts";
import { groupStates, NO_GROUP } from "./state-groups.ts";

const atMostOne = (): number => 1;

export function uniformBelief(space: StateSpace): Basic {
  const all = everyState(space);
  return {
    kind: "basic",
    shape: "constant",
    at: () => 1,
    targets: () => all,
    reach: () => space.size,
    ceiling: atMostOne,
  };
}

export function samePageBelief(): Basic {
  return {
    kind: "basic",
    shape: "sparse",
    at: (source, target) => (source === target ? 1 : 0),
    targets: (source) => Int32Array.of(source),
    reach: () => 1,
    ceiling: atMostOne,
  };
}

/** 1 between states with the same owner, or the same category. */
export function sameGroupBelief(space: StateSpace, shape: "owner" | "category"): Basic {
  const { groupOf, members } = groupStates(space.states.pages, { [shape]: true });
  const isAlone = (source: number): boolean => groupOf[source] === NO_GROUP;
  return {
    kind: "basic",
    shape,
    at: (source, target) => (groupOf[source] === groupOf[target] && !isAlone(source) ? 1 : 0),
    targets: (source) => (isAlone(source) ? new Int32Array(0) : row(members, groupOf[source])),
    reach: (source) => (isAlone(source) ? 0 : rowLength(members, groupOf[source])),
    ceiling: atMostOne,
  };
}

export function indegreeBelief(space: StateSpace): Basic {
  const { indegree } = space.states;
  const greatest = maximum(indegree);
  return {
    ...uniformBelief(space),
    shape: "indegree",
    at: (_source, target) => indegree[target],
    ceiling: () => greatest,
  };
}

/** The weights of a sparse matrix, or 1 on each edge of a graph. */
export function sparseBelief(cells: CellFinder, weights?: WeightedRows["weights"]): Basic {
  const { offsets } = cells.rows;
  return {
    kind: "basic",
    shape: "sparse",
    at: (source, target) => {
      const entry = cells.find(source, target);
      return entry === NONE ? 0 : weights ? weights[entry] : 1;
    },
    targets: (source) => row(cells.rows, source),
    reach: (source) => rowLength(cells.rows, source),
    ceiling: (source) =>
      weights ? maximum(weights.subarray(offsets[source], offsets[source + 1])) : 1,
  };
}

/** Finds a cell of a sparse square matrix in constant time, by keeping one row written out. */
export class CellFinder {
  readonly rows: Rows;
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

function maximum(values: Iterable<number>): number {
  let greatest = 0;
  for (const value of values) greatest = Math.max(greatest, value);
  return greatest;
}
