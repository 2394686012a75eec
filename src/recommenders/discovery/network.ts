import { memoized } from "../../basics/memoized.ts";
import { row } from "../../basics/rows.ts";
import { selectBest } from "../../basics/select-best.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { postsByTag } from "../../folksonomy/posts-by-tag.ts";
import { TagScores } from "../tag-scores.ts";

export type NodeKind = "user" | "resource" | "tag";

/** A user, resource, tag or topic with its score. */
export interface Scored {
  readonly id: number;
  readonly score: number;
}

/** How a score passes through a node's posts. */
export interface Links {
  readonly strengthOf: (post: number) => number;
  /** Whether a node with n posts passes 1/√n of its score through each, rather than all of it. */
  readonly hasFanEffect: boolean;
}

export const PLAIN_LINKS: Links = { strengthOf: () => 1, hasFanEffect: false };

/** Users, resources and tags, linked by posts. Spreading to one kind overwrites its scores. */
export class Network {
  readonly folksonomy: Folksonomy;
  private readonly scores: Partial<Record<NodeKind, TagScores>> = {};

  constructor(folksonomy: Folksonomy) {
    this.folksonomy = folksonomy;
  }

  postsOf(kind: NodeKind, id: number): Int32Array {
    if (kind === "tag") return row(postsByTag(this.folksonomy), id);
    return kind === "user" ? this.folksonomy.postsOfUser(id) : this.folksonomy.postsOfResource(id);
  }

  /** Passes each source's score through its posts to their users, resources or tags. */
  spread(from: NodeKind, sources: readonly Scored[], to: NodeKind, links: Links): TagScores {
    const { posts } = this.folksonomy;
    const scores = (this.scores[to] ??= new TagScores(this.folksonomy[`${to}s`].size));
    const ends = to === "tag" ? undefined : posts[to];
    scores.clear();
    for (const { id, score } of sources) {
      const own = this.postsOf(from, id);
      const passed = links.hasFanEffect ? score / Math.sqrt(own.length) : score;
      for (let index = 0; index < own.length; index++) {
        const value = passed * links.strengthOf(own[index]);
        if (ends) scores.add(ends[own[index]], value);
        else scores.addToRow(posts.tags, own[index], value);
      }
    }
    return scores;
  }

  /** The `count` with the highest positive scores. Ties go to the first name. */
  best(kind: NodeKind, scores: TagScores, count: number, leftOut?: ReadonlySet<number>): Scored[] {
    const names = this.folksonomy[`${kind}s`];
    return bestOf(scores, count, (id, other) => names.compare(id, other), leftOut);
  }
}

export const networkOf: (folksonomy: Folksonomy) => Network = memoized(
  (folksonomy) => new Network(folksonomy),
);

export function bestOf(
  { tags: ids, size, values }: TagScores,
  count: number,
  compareTied: (id: number, other: number) => number,
  leftOut?: ReadonlySet<number>,
): Scored[] {
  const best = new Int32Array(Math.min(count, size));
  const isAllowed = (id: number): boolean => !leftOut?.has(id);
  const found = selectBest({ ids, size, values, floor: 0, compareTied, isAllowed }, best);
  return Array.from(best.subarray(0, found), (id) => ({ id, score: values[id] }));
}

export function listOf({ tags: ids, size, values }: TagScores): Scored[] {
  return Array.from(ids.subarray(0, size), (id) => ({ id, score: values[id] }));
}
