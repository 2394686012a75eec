import { kernelBytes, loadKernel, type Kernel } from "../../basics/load-kernel.ts";
import { countsOf, type FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { wasm } from "../../generated/kernels/spreading.ts";
import { KINDS, TripartiteGraph, type Kind, type NodeRange } from "./tripartite-graph.ts";

/** How many preference vectors one pass takes. */
export const LANES = 16;
/** A pass for no more than this many, such as a live request's, needs a quarter of the memory traffic. */
const FEW_LANES = 4;

const DAMPING = 0.7;
/** ω. With it, the best tags' errors shrink about fivefold in each iteration. */
const OVER_RELAXATION = 1.1;
/** Enough to reach the limit of single precision. */
export const FULL_ITERATIONS = 20;

/** For each kind of node: a weight spread evenly over all of them, and one given to a single one. */
export type Preference = Partial<
  Record<Kind, { readonly spread: number; readonly id?: number; readonly own?: number }>
>;

/** What assembly/spreading.ts exports. */
interface Exports {
  relax(
    lanes: number,
    start: number,
    end: number,
    offsets: number,
    edges: number,
    degrees: number,
    nodes: number,
    preference: number,
    kept: number,
    gain: number,
  ): void;
}

type Region = "offsets" | "edges" | "degrees" | "nodes" | "preference";

/**
 * Solves w = 0.7·A·w + 0.3·p by successive over-relaxation, for y = w / degree. No edge joins two
 * nodes of one kind, so each kind is updated at once from the latest values of the other two.
 */
export class PageRank {
  readonly nodes: Readonly<Record<Kind, NodeRange>>;
  private readonly kernel: Kernel<Exports, Region>;
  /** By node: y in each lane, and then its inbox. */
  private readonly state: Float32Array;
  private readonly degrees: Float32Array;
  private readonly preference: Float32Array;

  constructor(folksonomy: Folksonomy) {
    const graph = new TripartiteGraph(folksonomy);
    const words = wordsOf(graph.nodeCount, countsOf(folksonomy));
    this.kernel = loadKernel(wasm, words, { name: "The graph of APR and FOLKRANK" });
    const { buffer, addresses } = this.kernel;
    const floats = (region: Region): Float32Array =>
      new Float32Array(buffer, addresses[region], words[region]);
    const integers = (region: Region): Int32Array =>
      new Int32Array(buffer, addresses[region], words[region]);
    this.nodes = graph.nodes;
    this.state = floats("nodes");
    this.degrees = floats("degrees");
    this.preference = floats("preference");
    graph.writeTo({
      offsets: integers("offsets"),
      neighbors: integers("edges"),
      weights: floats("edges"),
      degrees: this.degrees,
    });
  }

  static bytesFor(counts: FolksonomyCounts): number {
    const nodeCount = counts.users + counts.resources + counts.tags;
    return kernelBytes(wordsOf(nodeCount, counts)) + TripartiteGraph.bytesFor(counts);
  }

  /**
   * Writes w of each tag, by its number among the tags, to the array of each preference. The digits
   * for one preference do not depend on the others.
   */
  solve(
    preferences: readonly Preference[],
    iterations: number,
    weights: readonly Float32Array[],
  ): void {
    const { state, degrees } = this;
    const lanes = preferences.length <= FEW_LANES ? FEW_LANES : LANES;
    state.fill(0, 0, 2 * lanes * degrees.length);
    for (let iteration = 0; iteration < iterations; iteration++) {
      for (const kind of KINDS) this.relax(kind, preferences, lanes);
    }
    const { start, end } = this.nodes.tag;
    for (let node = start; node < end; node++) {
      for (let lane = 0; lane < preferences.length; lane++) {
        weights[lane][node - start] = state[2 * lanes * node + lane] * degrees[node];
      }
    }
  }

  private relax(kind: Kind, preferences: readonly Preference[], lanes: number): void {
    const { start, end, numberOf } = this.nodes[kind];
    // The kernel multiplies all that a node receives by the damping, its preference included.
    const restart = (1 - DAMPING) / DAMPING;
    this.preference.fill(0);
    preferences.forEach(({ [kind]: { spread = 0, id, own = 0 } = {} }, lane) => {
      this.preference[lane] = (restart * spread) / (end - start);
      if (id !== undefined)
        this.state[2 * lanes * (start + numberOf[id]) + lanes + lane] += restart * own;
    });
    const { offsets, edges, degrees, nodes, preference } = this.kernel.addresses;
    const [kept, gain] = [1 - OVER_RELAXATION, OVER_RELAXATION * DAMPING];
    this.kernel.exports.relax(
      lanes,
      start,
      end,
      offsets,
      edges,
      degrees,
      nodes,
      preference,
      kept,
      gain,
    );
  }
}

function wordsOf(
  nodeCount: number,
  { posts, assignments }: FolksonomyCounts,
): Record<Region, number> {
  const edgesBeforeMerging = posts + 2 * assignments;
  return {
    offsets: nodeCount + 1,
    edges: 2 * edgesBeforeMerging,
    degrees: nodeCount,
    nodes: 2 * LANES * nodeCount,
    preference: LANES,
  };
}
