import { indexesWhere } from "../../basics/indexes-where.ts";
import type { Random } from "../../basics/random.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { selectPosts } from "../../folksonomy/select-posts.ts";
import { timeAtShare, timeCut } from "../../folksonomy/splits.ts";

/** Twice as many ranked no better on validation splits. */
const LATEST_POSTS = 5000;
const POSTS_PER_ROUND = 2500;
/** Each round learns from the whole data set, so only a small one can afford many. */
const ASSIGNMENTS_READ = 750_000;
const [MIN_ROUNDS, MAX_ROUNDS] = [4, 60];

const CUT_SHARES = [0.75, 0.9];
const POSTS_PER_CUT = 1200;

/** About the most posts that all hold-outs have together. */
export const MAX_HELD_OUT = LATEST_POSTS + POSTS_PER_ROUND + CUT_SHARES.length * POSTS_PER_CUT;

/** Posts that stand in for requests, and the copy of the data set that they are asked of. */
export interface HoldOut {
  readonly posts: readonly number[];
  /** It has none of `posts` and none of their users' later posts, so nothing can give them away. */
  history(): Folksonomy;
}

/** Both kinds of request that a ranker meets: a user's next post, and any post of the future. */
export function holdOuts(folksonomy: Folksonomy, random: Random): HoldOut[] {
  const cuts = new Set(CUT_SHARES.map((share) => timeAtShare(folksonomy, share)));
  return [
    ...latestPosts(folksonomy, random),
    ...[...cuts].map((cut) => postsAfter(folksonomy, cut, random)),
  ];
}

/** Each user's latest post, then the one before that, and so on, until there are enough. */
function latestPosts(folksonomy: Folksonomy, random: Random): HoldOut[] {
  const { user: users, tags } = folksonomy.posts;
  const laterPosts = new Int32Array(folksonomy.postCount);
  for (let user = 0; user < folksonomy.users.size; user++) {
    const posts = folksonomy.postsOfUser(user);
    posts.forEach((post, index) => (laterPosts[post] = posts.length - 1 - index));
  }
  const affordable = Math.max(
    MIN_ROUNDS,
    Math.min(MAX_ROUNDS, ASSIGNMENTS_READ / tags.values.length),
  );
  const rounds: HoldOut[] = [];
  for (let round = 0, taken = 0; round < affordable && taken < LATEST_POSTS; round++) {
    const due = indexesWhere(laterPosts.length, (post) => laterPosts[post] === round);
    if (due.length === 0) break;
    const posts = [...random.shuffle(due).subarray(0, POSTS_PER_ROUND)];
    const asking = new Set(posts.map((post) => users[post]));
    const isKept = (post: number): boolean => laterPosts[post] > round || !asking.has(users[post]);
    rounds.push({ posts, history: () => selectPosts(folksonomy, isKept) });
    taken += posts.length;
  }
  return rounds;
}

/** Half are their user's first post after the cut, as a live request is; half are any later one. */
function postsAfter(folksonomy: Folksonomy, cut: number, random: Random): HoldOut {
  const { time, user: users } = folksonomy.posts;
  const later = indexesWhere(time.length, (post) => time[post] >= cut);
  const firstOfUser = new Map<number, number>();
  for (const post of later) {
    const first = firstOfUser.get(users[post]);
    if (first === undefined || time[post] < time[first]) firstOfUser.set(users[post], post);
  }
  const posts = [Int32Array.from(firstOfUser.values()), later].flatMap((kind) => [
    ...random.shuffle(kind).subarray(0, POSTS_PER_CUT / 2),
  ]);
  return { posts: [...new Set(posts)], history: () => timeCut(folksonomy, cut).training };
}
