import { inOrderOfAppearance } from "../../basics/order-of-appearance.ts";
import { pick, pickRows } from "../../basics/pick.ts";
import { groupPositions, type Rows } from "../../basics/rows.ts";
import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";

export const KINDS = ["user", "resource", "tag"] as const;
export type Kind = (typeof KINDS)[number];

/** The nodes of one kind are numbered from `start` up to `end`. */
export interface NodeRange {
  readonly start: number;
  readonly end: number;
  /** By id: its node less `start`, or −1 if it has no posts. */
  readonly numberOf: Int32Array;
}

/** Node v's edges are those from `offsets[v]` up to `offsets[v + 1]`. */
export interface Adjacency {
  readonly offsets: Int32Array;
  /** Two views of the same pairs of words: an edge's neighbour, then its weight. */
  readonly neighbors: Int32Array;
  readonly weights: Float32Array;
  readonly degrees: Float32Array;
}

/** Every assignment adds 1 to the three edges user–tag, user–resource and tag–resource. */
export class TripartiteGraph {
  readonly nodes: Readonly<Record<Kind, NodeRange>>;
  readonly nodeCount: number;
  /** By post: its user, its resource and its tags, each numbered within its kind. */
  private readonly users: Int32Array;
  private readonly resources: Int32Array;
  private readonly tags: Rows;

  constructor({ posts, users, resources, tags }: Folksonomy) {
    const user = inOrderOfAppearance(posts.user, users.size);
    // User by user, so that neighbours in the graph are mostly neighbours in memory.
    const order = groupPositions(user.numbers, user.counts.length).values;
    const tagsInOrder = pickRows(posts.tags, order);
    const resource = inOrderOfAppearance(pick(posts.resource, order), resources.size);
    const tag = inOrderOfAppearance(tagsInOrder.values, tags.size);
    const firstResource = user.counts.length;
    const firstTag = firstResource + resource.counts.length;
    this.nodeCount = firstTag + tag.counts.length;
    this.nodes = {
      user: { start: 0, end: firstResource, numberOf: user.numberOf },
      resource: { start: firstResource, end: firstTag, numberOf: resource.numberOf },
      tag: { start: firstTag, end: this.nodeCount, numberOf: tag.numberOf },
    };
    this.users = pick(user.numbers, order);
    this.resources = resource.numbers;
    this.tags = { offsets: tagsInOrder.offsets, values: tag.numbers };
  }

  /** Includes the temporary columns that building and writing it take. */
  static bytesFor({ users, resources, tags, posts, assignments }: FolksonomyCounts): number {
    return 8 * assignments + 32 * posts + 20 * (users + resources + tags);
  }

  /** Users list their edges to tags, and resources theirs to users and tags. Tags list none. */
  writeTo(adjacency: Adjacency): void {
    const { nodes, users, tags } = this;
    const writer = new EdgeWriter(adjacency, this.nodeCount);
    for (const kind of ["user", "resource"] as const) {
      const count = nodes[kind].end - nodes[kind].start;
      const { offsets, values: posts } = groupPositions(
        kind === "user" ? users : this.resources,
        count,
      );
      for (let owner = 0; owner < count; owner++) {
        for (let next = offsets[owner]; next < offsets[owner + 1]; next++) {
          const start = tags.offsets[posts[next]];
          const end = tags.offsets[posts[next] + 1];
          if (kind === "resource") writer.link(nodes.user.start + users[posts[next]], end - start);
          for (let entry = start; entry < end; entry++)
            writer.link(nodes.tag.start + tags.values[entry], 1);
        }
        writer.endNode();
      }
    }
    for (let node = nodes.tag.start; node < nodes.tag.end; node++) writer.endNode();
  }
}

/** Writes the edges of one node after another, and merges those to the same neighbour. */
class EdgeWriter {
  private readonly adjacency: Adjacency;
  private readonly latestEdgeTo: Int32Array;
  private node = 0;
  private edges = 0;

  constructor(adjacency: Adjacency, nodeCount: number) {
    this.adjacency = adjacency;
    this.latestEdgeTo = new Int32Array(nodeCount).fill(-1);
  }

  link(neighbor: number, weight: number): void {
    const { offsets, neighbors, weights, degrees } = this.adjacency;
    let edge = this.latestEdgeTo[neighbor];
    if (edge < offsets[this.node]) {
      edge = this.latestEdgeTo[neighbor] = this.edges++;
      neighbors[2 * edge] = neighbor;
    }
    weights[2 * edge + 1] += weight;
    degrees[this.node] += weight;
    degrees[neighbor] += weight;
  }

  endNode(): void {
    this.adjacency.offsets[++this.node] = this.edges;
  }
}
