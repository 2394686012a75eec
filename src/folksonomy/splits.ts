import { indexesWhere } from "../basics/indexes-where.ts";
import type { Folksonomy } from "./folksonomy.ts";
import { selectPosts } from "./select-posts.ts";

/** Posts to learn from and posts to predict. Splitting `training` again gives a validation split. */
export interface Split {
  /** A copy without the test posts. Users, tags and resources have the ids they have in `source`. */
  readonly training: Folksonomy;
  readonly source: Folksonomy;
  /** Posts of `source`, in the order of import. */
  readonly testPosts: Int32Array;
}

/** The latest post of each user with at least two is a test post; of equal times, the later import. */
export function leaveLastOut(source: Folksonomy): Split {
  source.requireTimes("Leave last out");
  return holdOutLatest(source, () => 1);
}

/** Each user's latest `testShare` of posts, rounded up, but never the user's first post. */
export function perUserShare(source: Folksonomy, testShare: number): Split {
  source.requireTimes("A per-user share");
  return holdOutLatest(source, (posts) => Math.ceil(shareOf(posts, testShare)));
}

/** Posts from `cut` on are test posts. Tags added to earlier posts from then on are in neither part. */
export function timeCut(source: Folksonomy, cut: number): Split {
  source.requireTimes("A time cut");
  const isTest = (post: number): boolean => source.posts.time[post] >= cut;
  const training = selectPosts(source, (post) => !isTest(post), cut);
  return { training, source, testPosts: indexesWhere(source.postCount, isTest) };
}

/** The cut before which `trainingShare` of the posts lie, or fewer where posts share that time. */
export function timeAtShare(source: Folksonomy, trainingShare: number): number {
  source.requireTimes("A time cut");
  const times = source.posts.time.toSorted();
  return times[Math.floor(shareOf(times.length, trainingShare))] ?? Infinity;
}

function holdOutLatest(source: Folksonomy, countOf: (posts: number) => number): Split {
  const isTest = new Uint8Array(source.postCount);
  for (let user = 0; user < source.users.size; user++) {
    const posts = source.postsOfUser(user);
    const firstTest = Math.max(1, posts.length - countOf(posts.length));
    for (let index = firstTest; index < posts.length; index++) isTest[posts[index]] = 1;
  }
  return {
    training: selectPosts(source, (post) => isTest[post] === 0),
    source,
    testPosts: indexesWhere(source.postCount, (post) => isTest[post] === 1),
  };
}

/** share × count without floating-point error, which would round 7 % of 100 posts up to 8. */
function shareOf(count: number, share: number): number {
  return Number((count * share).toPrecision(14));
}
