import { indexesWhere } from "../../basics/indexes-where.ts";
import type { Random } from "../../basics/random.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { selectPosts } from "../../folksonomy/select-posts.ts";
import { timeAtShare, timeCut } from "../../folksonomy/splits.ts";
import { effortFor } from "./effort.ts";

/** Each round copies the whole data set, so only a small one can afford many. */
const ASSIGNMENTS_COPIED_PER_POST = 4000;
const MIN_ROUNDS = 4;
const MAX_DEPTH = 60;
/** A round may hide this many posts even where the users are fewer, or rounds would be too many. */
const HIDDEN_PER_ROUND = 800;

const [USUAL_HOLD_OUT, LARGEST_HOLD_OUT] = [2500, 5000];
const POSTS_PER_CUT = 1200;

/** About the most posts that all hold-outs have together. */
export function maxHeldOut(postCount: number): number {
  const { latestPosts, cutShares } = effortFor(postCount);
  const afterCuts = cutShares.length * POSTS_PER_CUT;
  return Math.min(postCount, latestPosts + holdOutSize(postCount) + afterCuts);
}

/** Posts that stand in for requests, and the copy of the data set that they are asked of. */
export interface Round {
  readonly posts: readonly number[];
  /** It has none of `posts` and none of their users' later posts, so nothing can give them away. */
  history(): Folksonomy;
}

/** Rounds that share one set of statistics, as a server's requests do between two trainings. */
export interface HoldOut {
  readonly rounds: readonly Round[];
  /** The posts that are in the history of every round. */
  commonHistory(): Folksonomy;
}

/** Both kinds of request that a ranker meets: a user's next post, and any post of the future. */
export function holdOuts(folksonomy: Folksonomy, random: Random): HoldOut[] {
  const { cutShares } = effortFor(folksonomy.postCount);
  const cuts = new Set(cutShares.map((share) => timeAtShare(folksonomy, share)));
  return [
    ...latestPosts(folksonomy, random),
    ...[...cuts].map((cut) => postsAfter(folksonomy, cut, random)),
  ];
}

/** Each user's latest post, then the one before that, and so on, until there are enough. */
function latestPosts(folksonomy: Folksonomy, random: Random): HoldOut[] {
  const { user: users } = folksonomy.posts;
  const laterPosts = new Int32Array(folksonomy.postCount);
  for (let user = 0; user < folksonomy.users.size; user++) {
    const posts = folksonomy.postsOfUser(user);
    posts.forEach((post, index) => (laterPosts[post] = posts.length - 1 - index));
  }
  const historyWithout = (posts: readonly number[]): Folksonomy => {
    const hiddenOfUser = new Int32Array(folksonomy.users.size);
    for (const post of posts) hiddenOfUser[users[post]] = laterPosts[post] + 1;
    return selectPosts(folksonomy, (post) => laterPosts[post] >= hiddenOfUser[users[post]]);
  };

  const size = holdOutSize(folksonomy.postCount);
  const groups: number[][][] = [];
  for (const posts of latestRounds(folksonomy, laterPosts, size, random)) {
    const group = groups.at(-1);
    if (group && group.flat().length + posts.length <= size) group.push(posts);
    else groups.push([posts]);
  }
  return groups.map((group) => ({
    rounds: group.map((posts) => ({ posts, history: () => historyWithout(posts) })),
    commonHistory: () => historyWithout(group.flat()),
  }));
}

/** The most posts in a hold-out. More would leave a history too unlike the whole data set. */
function holdOutSize(postCount: number): number {
  const wanted = Math.max(USUAL_HOLD_OUT, 0.06 * postCount);
  return Math.ceil(Math.min(wanted, 0.2 * postCount, LARGEST_HOLD_OUT));
}

/**
 * A round has at most `size` posts, all at one depth: their users' latest, second latest and so on.
 * It hides their later posts too, so deeper rounds take fewer users: none hides more posts than
 * there are users, or than `HIDDEN_PER_ROUND`.
 */
function latestRounds(
  folksonomy: Folksonomy,
  laterPosts: Int32Array,
  size: number,
  random: Random,
): number[][] {
  const wanted = effortFor(folksonomy.postCount).latestPosts;
  const affordable = (wanted * ASSIGNMENTS_COPIED_PER_POST) / folksonomy.posts.tags.values.length;
  const maxRounds = Math.max(MIN_ROUNDS, affordable);
  const activeUsers = laterPosts.reduce((count, later) => count + +(later === 0), 0);
  const maxHidden = Math.max(HIDDEN_PER_ROUND, activeUsers);
  const rounds: number[][] = [];
  for (let depth = 0, taken = 0; depth < MAX_DEPTH; depth++) {
    const due = indexesWhere(laterPosts.length, (post) => laterPosts[post] === depth);
    if (due.length === 0) break;
    random.shuffle(due);
    const perRound = Math.min(size, Math.floor(maxHidden / (depth + 1)));
    for (let start = 0; start < due.length; start += perRound) {
      rounds.push([...due.subarray(start, start + perRound)]);
      taken += Math.min(perRound, due.length - start);
      if (rounds.length >= maxRounds || taken >= wanted) return rounds;
    }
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
  const history = (): Folksonomy => timeCut(folksonomy, cut).training;
  return { rounds: [{ posts: [...new Set(posts)], history }], commonHistory: history };
}
