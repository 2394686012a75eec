import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import type { TagRequest } from "./algorithm.ts";

/** The user's posts up to the request's time, oldest first. */
export function historyOf(folksonomy: Folksonomy, { user, time }: TagRequest): Int32Array {
  const posts = folksonomy.postsOfUser(user);
  let end = posts.length;
  while (end > 0 && folksonomy.posts.time[posts[end - 1]] > time) end--;
  return end === posts.length ? posts : posts.subarray(0, end);
}

/** Those of `posts` that have the tag. */
export function postsWithTag(folksonomy: Folksonomy, posts: Int32Array, tag: number): number[] {
  const { offsets, values: tags } = folksonomy.posts.tags;
  const found: number[] = [];
  for (const post of posts) {
    for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
      if (tags[entry] === tag) found.push(post);
    }
  }
  return found;
}
