import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import type { TagRequest } from "./algorithm.ts";
import type { WeightedPost } from "./score-part.ts";

/** The user's posts up to the request's time, oldest first, or only the `latest` of them. */
export function historyOf(
  folksonomy: Folksonomy,
  { user, time }: TagRequest,
  latest: number = Infinity,
): Int32Array {
  const posts = folksonomy.postsOfUser(user);
  let end = posts.length;
  while (end > 0 && folksonomy.posts.time[posts[end - 1]] > time) end--;
  return end === posts.length && end <= latest
    ? posts
    : posts.subarray(Math.max(0, end - latest), end);
}

/** Those of `posts` that have the tag and a weight above 0. */
export function postsWithTag(
  folksonomy: Folksonomy,
  posts: Int32Array,
  tag: number,
  weightOf: (post: number) => number,
): WeightedPost[] {
  const { offsets, values: tags } = folksonomy.posts.tags;
  const found: WeightedPost[] = [];
  for (const post of posts) {
    for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
      if (tags[entry] === tag) found.push({ post, weight: weightOf(post) });
    }
  }
  return found.filter(({ weight }) => weight > 0);
}
