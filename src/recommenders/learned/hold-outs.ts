import type { Random } from "../../basics/random.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { selectPosts } from "../../folksonomy/select-posts.ts";

/** Posts that stand in for requests, and the copy of the data set that they are asked of. */
export interface HoldOut {
  readonly posts: readonly number[];
  /** It holds none of `posts`, and none of their users' later posts. */
  readonly history: Folksonomy;
}

export const H = { latest: 9000, rounds: 24, perRound: 1700, cuts: [0.6, 0.7, 0.8, 0.9, 0.95], perCut: 600 };

/** Both kinds of request that a ranker meets: a user's next post, and any post of the future. */
export function* holdOuts(folksonomy: Folksonomy, random: Random): Generator<HoldOut> {
  yield* latestPosts(folksonomy, random);
  for (const share of H.cuts) yield postsAfterCut(folksonomy, share, random);
}

/** Each user's latest post, then the one before that, and so on, until there are enough. */
function* latestPosts(folksonomy: Folksonomy, random: Random): Generator<HoldOut> {
  const laterPosts = new Int32Array(folksonomy.postCount);
  for (let user = 0; user < folksonomy.users.size; user++) {
    folksonomy.postsOfUser(user).forEach((post, index, { length }) => {
      laterPosts[post] = length - 1 - index;
    });
  }
  for (let round = 0, taken = 0; round < H.rounds && taken < H.latest; round++) {
    const posts = postsWhere(folksonomy, (post) => laterPosts[post] === round);
    if (posts.length === 0) return;
    const sample = random.shuffle(posts).slice(0, H.perRound);
    taken += sample.length;
    const isAsked = new Uint8Array(folksonomy.users.size);
    for (const post of sample) isAsked[folksonomy.posts.user[post]] = 1;
    const isKept = (post: number): boolean =>
      laterPosts[post] > round || !isAsked[folksonomy.posts.user[post]];
    yield { posts: sample, history: selectPosts(folksonomy, isKept) };
  }
}

/** Half are their user's first post after the cut, as a live request is; half are any later one. */
function postsAfterCut(folksonomy: Folksonomy, share: number, random: Random): HoldOut {
  const { time, user } = folksonomy.posts;
  const cut = time.toSorted()[Math.floor(share * time.length)];
  const later = postsWhere(folksonomy, (post) => time[post] >= cut);
  const firstOfUser = new Map<number, number>();
  for (const post of later) {
    const first = firstOfUser.get(user[post]);
    if (first === undefined || time[post] < time[first]) firstOfUser.set(user[post], post);
  }
  const samples = [[...firstOfUser.values()], later].flatMap((posts) =>
    random.shuffle(posts).slice(0, H.perCut / 2),
  );
  return {
    posts: [...new Set(samples)],
    history: selectPosts(folksonomy, (post) => time[post] < cut, cut),
  };
}

function postsWhere(folksonomy: Folksonomy, isChosen: (post: number) => boolean): number[] {
  const posts: number[] = [];
  for (let post = 0; post < folksonomy.postCount; post++) if (isChosen(post)) posts.push(post);
  return posts;
}
