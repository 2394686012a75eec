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
  const hashes = new Uint32Array(folksonomy.postCount);
  const byHash = (left: number, right: number): number =>
    hashes[left] - hashes[right] || resources.compare(posts.resource[left], posts.resource[right]);
  let hasMoved = false;
  for (let user = 0; user < users.size; user++) {
    const own = folksonomy.postsOfUser(user);
    const userHash = hashOfName(users, user, scramble(seed));
    for (let start = 0, end = 1; start < own.length; start = end++) {
      while (end < own.length && posts.time[own[end]] === posts.time[own[start]]) end++;
      if (end - start === 1) continue;
      const tied: number[] = [];
      for (let index = start; index < end; index++) {
        hashes[own[index]] = hashOfName(resources, posts.resource[own[index]], userHash);
        tied.push(own[index]);
      }
      tied.sort(byHash);
      for (let index = start; index < end; index++) {
        order[own[index]] = tied[index - start];
        hasMoved ||= own[index] !== tied[index - start];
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
