import { loadKernel, type Kernel } from "../../../basics/load-kernel.ts";
import { wasm } from "../../../generated/kernels/trees.ts";
import { FIRST_LEAF } from "./forest.ts";
import { maxSampleSize, type RowSample } from "./sample-rows.ts";

/** The kernel compares bins and nodes as signed bytes, so both must stay below 128. */
export const BINS = 64;
/** A node's histogram holds the summed pull and curvature, side by side, for each bin. */
const CELLS = 2 * BINS;
/** How many features, drawn at random, each tree may split on. */
export const FEATURES_PER_TREE = 16;

type Exports = Record<"splitNode" | "pickBins" | "sumRows", (...numbers: number[]) => void>;
type Region = "bins" | "sampledBins" | "nodes" | "histograms" | "rows" | "starts" | "gradients";

/** The rows that trees learn from, in the memory of the kernel that sorts and sums them. */
export class BinnedRows {
  readonly count: number;
  /** Feature f of row i is `bins[f * count + i]`. */
  readonly bins: Uint8Array;
  /** By row: where it is in the tree that is growing. */
  readonly nodes: Uint8Array;
  private readonly kernel: Kernel<Exports, Region>;
  /** By node: 1 if its rows are summed. Its sibling's histogram is their parent's less its own. */
  private isSummed = new Uint8Array(0);
  private summedCount = 0;

  constructor(count: number, featureCount: number) {
    const sampled = maxSampleSize(count);
    const words = {
      bins: Math.ceil((featureCount * count) / 4),
      sampledBins: Math.ceil((FEATURES_PER_TREE * sampled) / 4),
      nodes: Math.ceil(count / 4),
      histograms: 2 * FEATURES_PER_TREE * FIRST_LEAF * CELLS,
      rows: sampled,
      starts: sampled,
      gradients: 4 * sampled,
    };
    this.kernel = loadKernel<Exports, Region>(wasm, words, { name: "The learnt ranker" });
    const { buffer, addresses } = this.kernel;
    this.count = count;
    this.bins = new Uint8Array(buffer, addresses.bins, featureCount * count);
    this.nodes = new Uint8Array(buffer, addresses.nodes, count);
  }

  /** Puts all rows at the root. Each of the tree's features gets a slot, in the given order. */
  startTree({ rows }: RowSample, features: readonly number[]): void {
    const { exports, buffer, addresses: at } = this.kernel;
    this.nodes.fill(1);
    new Int32Array(buffer, at.rows, rows.length).set(rows);
    features.forEach((feature, slot) => {
      const bins = at.bins + feature * this.count;
      exports.pickBins(this.sampledBinsOf(slot), bins, at.rows, rows.length);
    });
  }

  /** Moves a node's rows to its children: to the second if their bin is above `lastBin`. */
  split(node: number, feature: number, lastBin: number): void {
    const { exports, addresses: at } = this.kernel;
    exports.splitNode(at.nodes, this.count, node, at.bins + feature * this.count, lastBin);
  }

  /** Of each two siblings on the level from node `first` on, only the smaller will be summed. */
  startLevel(first: number, { rows, pull, curvature }: RowSample): void {
    const { nodes } = this;
    const sizes = new Int32Array(2 * first);
    for (let index = 0; index < rows.length; index++) sizes[nodes[rows[index]]]++;
    const isSummed = (this.isSummed = new Uint8Array(2 * first));
    for (let node = first; node < 2 * first; node += 2) {
      isSummed[first > 1 && sizes[node + 1] < sizes[node] ? node + 1 : node] = 1;
    }
    const { buffer, addresses: at } = this.kernel;
    const summedRows = new Int32Array(buffer, at.rows, rows.length);
    const starts = new Int32Array(buffer, at.starts, rows.length);
    const gradients = new Float64Array(buffer, at.gradients, 2 * rows.length);
    let next = 0;
    // Every row is written, and the next overwrites it unless it counts. That saves a branch.
    for (let index = 0; index < rows.length; index++) {
      const node = nodes[rows[index]];
      summedRows[next] = index;
      starts[next] = node * CELLS;
      gradients[2 * next] = pull[index];
      gradients[2 * next + 1] = curvature[index];
      next += isSummed[node];
    }
    this.summedCount = next;
  }

  /**
   * By node, the histograms of a slot's feature down to the level that was started last. Those of
   * the level above must have been asked for.
   */
  histogramsOf(slot: number): Float64Array {
    const { exports, buffer, addresses: at } = this.kernel;
    const { isSummed, summedCount } = this;
    const first = isSummed.length / 2;
    const address = at.histograms + 8 * slot * FIRST_LEAF * CELLS;
    const histograms = new Float64Array(buffer, address, 2 * first * CELLS).fill(0, first * CELLS);
    const bins = this.sampledBinsOf(slot);
    exports.sumRows(address, bins, at.rows, at.starts, at.gradients, summedCount);
    for (let node = first; node < 2 * first; node++) {
      if (isSummed[node] === 1) continue;
      const [own, parent, sibling] = [node * CELLS, (node >> 1) * CELLS, (node ^ 1) * CELLS];
      for (let cell = 0; cell < CELLS; cell++) {
        histograms[own + cell] = histograms[parent + cell] - histograms[sibling + cell];
      }
    }
    return histograms;
  }

  private sampledBinsOf(slot: number): number {
    return this.kernel.addresses.sampledBins + slot * maxSampleSize(this.count);
  }
}
