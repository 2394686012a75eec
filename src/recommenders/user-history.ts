import { LRUCache } from "lru-cache";
import { memoized } from "../basics/memoized.ts";
import { reusable, type Allocate } from "../basics/reusable.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import type { TagRequest } from "./algorithm.ts";
import { historyOf } from "./history.ts";
import type { WeightedPost } from "./score-part.ts";

/**
 * A user's history, gathered from all over the data set into short arrays. A post is known by its
 * position, oldest first, and each of the user's distinct tags by its index in `tags`.
 */
export interface UserHistory {
  /** By position. */
  readonly posts: Int32Array;
  readonly times: Float64Array;
  /** By index: the tag, n(t,u), and the positions of the first and the last post that have it. */
  readonly tags: Int32Array;
  readonly counts: Int32Array;
  readonly first: Int32Array;
  readonly last: Int32Array;
  /** By assignment: its tag's index and its post's position. */
  readonly indexes: Int32Array;
  readonly positions: Int32Array;
  /** Whether later requests get this same object. Only then is it worth caching results for it. */
  readonly isKept: boolean;
}

/** A shorter history is gathered again for each request, which takes some microseconds. */
const MIN_POSTS_TO_KEEP = 500;

/** The most recently read histories are kept, up to about 70 MB. Their topics can add 140 MB. */
const MAX_KEPT_ASSIGNMENTS = 2.5e6;

/**
 * Most users ask only once, so a long history is kept from their second request on. The entry
 * `false` records that there has been a first one.
 */
const keptOf = memoized(
  () =>
    new LRUCache<string, UserHistory | false>({
      maxSize: MAX_KEPT_ASSIGNMENTS,
      sizeCalculation: (history) => (history ? history.indexes.length : 1),
    }),
);

/** Reads histories for one scorer. One that is not `isKept` is overwritten by the next. */
export function historyReader(
  folksonomy: Folksonomy,
  latest?: number,
): (request: TagRequest) => UserHistory {
  const kept = keptOf(folksonomy);
  const marks = new Int32Array(folksonomy.tags.size);
  const [integers, floats] = [reusable(Int32Array), reusable(Float64Array)];
  return (request) => {
    const posts = historyOf(folksonomy, request, latest);
    if (posts.length >= MIN_POSTS_TO_KEEP) {
      const key = `${request.user} ${latest}`;
      const known = kept.get(key);
      if (known && known.posts.at(-1) === posts.at(-1)) return known;
      if (known !== undefined) {
        const times = new Float64Array(posts.length);
        const gathered = gather(folksonomy, posts, marks, (size) => new Int32Array(size), times);
        const history = { ...gathered, isKept: true };
        kept.set(key, history);
        return history;
      }
      kept.set(key, false);
    }
    return gather(folksonomy, posts, marks, integers, floats(posts.length));
  };
}

/** Adds up `weights`, which are by position, over each tag's posts, into `sums`, which are by index. */
export function sumByTag(
  { indexes, positions }: UserHistory,
  weights: Float64Array,
  sums: Float64Array,
): Float64Array {
  for (let use = 0; use < indexes.length; use++) sums[indexes[use]] += weights[positions[use]];
  return sums;
}

/** The posts that have the tag and a weight above 0. Without `weights`, each weighs 1. */
export function ownPostsWithTag(
  history: UserHistory,
  tag: number,
  weights?: Float64Array,
): WeightedPost[] {
  const { posts, indexes, positions } = history;
  const index = history.tags.indexOf(tag);
  const found: WeightedPost[] = [];
  for (let use = indexes.indexOf(index); use >= 0; use = indexes.indexOf(index, use + 1)) {
    const weight = weights ? weights[positions[use]] : 1;
    if (weight > 0) found.push({ post: posts[positions[use]], weight });
  }
  return found;
}

/**
 * `marks` is 0 for every tag before and afterwards, and 1 + its index in between. The scattered reads
 * are done in loops of their own, so that the processor overlaps them.
 */
function gather(
  folksonomy: Folksonomy,
  posts: Int32Array,
  marks: Int32Array,
  integers: Allocate<Int32Array>,
  times: Float64Array,
): UserHistory {
  const { offsets, values } = folksonomy.posts.tags;
  let size = 0;
  for (let position = 0; position < posts.length; position++) {
    times[position] = folksonomy.posts.time[posts[position]];
    size += offsets[posts[position] + 1] - offsets[posts[position]];
  }
  const words = integers(6 * size);
  const column = (number: number, length: number = size): Int32Array =>
    words.subarray(number * size, number * size + length);

  const [indexes, positions] = [column(0), column(1)];
  for (let position = 0, use = 0; position < posts.length; position++) {
    for (let entry = offsets[posts[position]]; entry < offsets[posts[position] + 1]; entry++) {
      indexes[use] = entry;
      positions[use++] = position;
    }
  }
  for (let use = 0; use < size; use++) indexes[use] = values[indexes[use]];

  const [tags, counts, first, last] = [column(2), column(3), column(4), column(5)];
  let distinct = 0;
  for (let use = 0; use < size; use++) {
    const tag = indexes[use];
    if (marks[tag] === 0) {
      tags[distinct] = tag;
      first[distinct] = positions[use];
      marks[tag] = ++distinct;
    }
    const index = (indexes[use] = marks[tag] - 1);
    counts[index]++;
    last[index] = positions[use];
  }
  for (let index = 0; index < distinct; index++) marks[tags[index]] = 0;
  return {
    posts,
    times,
    tags: column(2, distinct),
    counts,
    first,
    last,
    indexes,
    positions,
    isKept: false,
  };
}
