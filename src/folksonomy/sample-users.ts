import { scramble } from "../basics/random.ts";
import type { Folksonomy } from "./folksonomy.ts";
import { selectPosts } from "./select-posts.ts";

export interface UserSample {
  /** Each user's chance to be in the sample, from 0 to 1. */
  readonly share: number;
  readonly seed: number;
}

/**
 * Decided by the name alone, so a stream of rows and a loaded data set give the same sample, and a
 * smaller sample lies inside a larger one with the same seed.
 */
export function isSampled(user: string, { share, seed }: UserSample): boolean {
  let bits = scramble(seed);
  for (let index = 0; index < user.length; index++) bits = scramble(bits ^ user.charCodeAt(index));
  return (bits >>> 0) / 2 ** 32 < share;
}

/** The whole profiles of the sampled users. */
export function sampleUsers(folksonomy: Folksonomy, sample: UserSample): Folksonomy {
  const { users, posts } = folksonomy;
  const sampled = Array.from({ length: users.size }, (_, user) =>
    isSampled(users.nameOf(user), sample),
  );
  return selectPosts(folksonomy, (post) => sampled[posts.user[post]]);
}
