import { BINS } from "./bins.ts";
import { FIRST_LEAF } from "./forest.ts";
import type { RowSample } from "./sample-rows.ts";

/** A node's histogram holds the summed pull and curvature, side by side, for each bin. */
const CELLS = 2 * BINS;

const kept: Float64Array[] = [];

/** Room for the histograms of all nodes on one of a tree's features. Every tree uses the same. */
export function histogramsOf(index: number): Float64Array {
  return (kept[index] ??= new Float64Array(FIRST_LEAF * CELLS));
}

/** The rows that have to be summed on one level of a tree. */
export interface SummedRows {
  /** By node: 1 if its rows are summed. Its sibling's histogram is their parent's less its own. */
  readonly isSummed: Uint8Array;
  readonly size: number;
  /** For each row: its index in the sample, where its node's histogram starts, and its gradients. */
  readonly indexes: Int32Array;
  readonly starts: Int32Array;
  readonly pull: Float32Array;
  readonly curvature: Float32Array;
}

/** Of each two siblings on the level that starts at node `first`, the rows of the one that has fewer. */
export function smallerSiblings(nodes: Int32Array, first: number, sample: RowSample): SummedRows {
  const counts = new Int32Array(2 * first);
  for (let index = 0; index < nodes.length; index++) counts[nodes[index]]++;
  const isSummed = new Uint8Array(2 * first);
  let size = 0;
  for (let node = first; node < 2 * first; node += 2) {
    const smaller = first > 1 && counts[node + 1] < counts[node] ? node + 1 : node;
    isSummed[smaller] = 1;
    size += counts[smaller];
  }
  const [indexes, starts] = [new Int32Array(size), new Int32Array(size)];
  const [pull, curvature] = [new Float32Array(size), new Float32Array(size)];
  for (let index = 0, next = 0; next < size; index++) {
    indexes[next] = index;
    next += isSummed[nodes[index]];
  }
  for (let next = 0; next < size; next++) {
    starts[next] = nodes[indexes[next]] * CELLS;
    pull[next] = sample.pull[indexes[next]];
    curvature[next] = sample.curvature[indexes[next]];
  }
  return { isSummed, size, indexes, starts, pull, curvature };
}

/** Fills the histograms of one level. Those of the level above must be there already. */
export function fillHistograms(
  histograms: Float64Array,
  column: Uint8Array,
  { isSummed, size, indexes, starts, pull, curvature }: SummedRows,
  first: number,
): void {
  histograms.fill(0, first * CELLS, 2 * first * CELLS);
  for (let next = 0; next < size; next++) {
    const cell = starts[next] + 2 * column[indexes[next]];
    histograms[cell] += pull[next];
    histograms[cell + 1] += curvature[next];
  }
  for (let node = first; node < 2 * first; node++) {
    if (isSummed[node] === 1) continue;
    const [own, parent, sibling] = [node * CELLS, (node >> 1) * CELLS, (node ^ 1) * CELLS];
    for (let cell = 0; cell < CELLS; cell++) {
      histograms[own + cell] = histograms[parent + cell] - histograms[sibling + cell];
    }
  }
}
