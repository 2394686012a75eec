import { groupPositions, row, rowCount, type Rows } from "../basics/rows.ts";
import { shared } from "../basics/shared-arrays.ts";
import type { PostColumns } from "./columns.ts";

/** What nearly every computation looks up, built once and shared between threads. */
export interface PostIndex {
  /** `byUser` and `byResource` cover this many posts. Later ones were saved since, and are few. */
  readonly indexedPosts: number;
  readonly byUser: Rows;
  readonly byResource: Rows;
  readonly tagCounts: Int32Array;
  readonly latestTime: number;
  readonly untimedPosts: number;
}

export interface VocabularySize {
  readonly users: number;
  readonly tags: number;
  readonly resources: number;
}

export function indexPosts(posts: PostColumns, size: VocabularySize): PostIndex {
  const byUser = groupPositions(posts.user, size.users);
  for (let user = 0; user < rowCount(byUser); user++) sortByTime(row(byUser, user), posts.time);
  const nothingCounted: PostIndex = {
    indexedPosts: posts.user.length,
    byUser,
    byResource: groupPositions(posts.resource, size.resources),
    tagCounts: new Int32Array(0),
    latestTime: -Infinity,
    untimedPosts: 0,
  };
  return countPostsFrom(0, posts, nothingCounted, size);
}

/** The index with the posts from `firstPost` on added to its counts. */
export function countPostsFrom(
  firstPost: number,
  posts: PostColumns,
  index: PostIndex,
  size: VocabularySize,
): PostIndex {
  const tagCounts = shared(Int32Array, size.tags);
  tagCounts.set(index.tagCounts);
  const { offsets, values: tags } = posts.tags;
  for (let entry = offsets[firstPost]; entry < tags.length; entry++) tagCounts[tags[entry]]++;

  let { latestTime, untimedPosts } = index;
  for (let post = firstPost; post < posts.time.length; post++) {
    if (Number.isNaN(posts.time[post])) untimedPosts++;
    else if (posts.time[post] > latestTime) latestTime = posts.time[post];
  }
  return { ...index, tagCounts, latestTime, untimedPosts };
}

/** Oldest first; equal times keep the order of import, and posts with no time come before all. */
export function sortByTime(posts: Int32Array, time: Float64Array): Int32Array {
  const timeOf = (post: number): number => (Number.isNaN(time[post]) ? -Infinity : time[post]);
  const compare = (left: number, right: number): number =>
    timeOf(left) - timeOf(right) || left - right;
  // Most dumps are already in time order.
  for (let next = 1; next < posts.length; next++) {
    if (compare(posts[next - 1], posts[next]) > 0) return posts.sort(compare);
  }
  return posts;
}
