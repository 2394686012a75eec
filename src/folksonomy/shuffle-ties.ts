import { scramble } from "../basics/random.ts";
import { Folksonomy } from "./folksonomy.ts";
import type { Names } from "./names.ts";
import { pickPosts } from "./pick-posts.ts";

/**
 * Orders each user's posts of equal time by a seeded hash of the user's and the resource's names, so
 * that the order of a file's rows does not decide which is the latest. Other posts keep their places.
 */
export function shuffleTies(folksonomy: Folksonomy, seed: number): Folksonomy {
  const { users, resources, posts } = folksonomy;
  const order = new Int32Array(folksonomy.postCount).map((_, post) => post);
  let hasMoved = false;
  for (let user = 0; user < users.size; user++) {
    const own = folksonomy.postsOfUser(user);
    for (let start = 0, end = 1; start < own.length; start = end++) {
      while (end < own.length && posts.time[own[end]] === posts.time[own[start]]) end++;
      if (end - start === 1) continue;
      const userHash = hashOfName(users, user, scramble(seed));
      const tied = Array.from(own.subarray(start, end), (post) => {
        const resource = posts.resource[post];
        return { post, resource, hash: hashOfName(resources, resource, userHash) };
      });
      tied.sort((a, b) => a.hash - b.hash || resources.compare(a.resource, b.resource));
      for (const [index, { post }] of tied.entries()) {
        order[own[start + index]] = post;
        hasMoved ||= post !== own[start + index];
      }
    }
  }
  return hasMoved ? Folksonomy.of(folksonomy.data.vocabulary, pickPosts(posts, order)) : folksonomy;
}

export function hashOfName(names: Names, id: number, seed: number): number {
  const { offsets, bytes } = names.data.texts;
  let bits = seed;
  for (let byte = offsets[id]; byte < offsets[id + 1]; byte++) bits = scramble(bits ^ bytes[byte]);
  return bits >>> 0;
}
