import { bisect } from "../basics/bisect.ts";
import { FolkscopeError } from "../basics/errors.ts";
import { pick } from "../basics/pick.ts";
import { sharedCopy } from "../basics/shared-arrays.ts";
import type { PostColumns } from "../folksonomy/columns.ts";
import { Folksonomy, type FolksonomyData } from "../folksonomy/folksonomy.ts";
import { hideTexts } from "../folksonomy/hide-texts.ts";
import { pCore } from "../folksonomy/p-core.ts";
import { pickPosts } from "../folksonomy/pick-posts.ts";
import { sampleUsers } from "../folksonomy/sample-users.ts";
import { shuffleTies } from "../folksonomy/shuffle-ties.ts";
import {
  leaveLastOut,
  perUserShare,
  timeAtShare,
  timeCut,
  type Split,
} from "../folksonomy/splits.ts";
import { protocolOf, type GivenProtocol, type Protocol } from "./protocol.ts";
import { testTextsOf, type TestTexts } from "./test-texts.ts";

/** The two sides of an experiment, as plain data that threads share. Both use the same ids. */
export interface TestSet {
  /** It holds no text that was written for a test post. */
  readonly training: FolksonomyData;
  /** The test posts that are scored, in the order of import or, if ties are seeded, of their names. */
  readonly tests: PostColumns;
  readonly texts: TestTexts;
  /** For each test post: its user's training posts. */
  readonly historyLengths: Int32Array;
  /** For each test post: the training posts on its resource. */
  readonly resourcePosts: Int32Array;
  /** For each test post: those of them that are later than it, which a live system could not have seen. */
  readonly laterPosts: Int32Array;
  /** For each test post: 1 if it has the same time as a training post of its user. */
  readonly isTied: Int32Array;
}

export function testSetOf(folksonomy: Folksonomy, given: GivenProtocol = {}): TestSet {
  const protocol = protocolOf(given);
  const sampled = protocol.sample ? sampleUsers(folksonomy, protocol.sample) : folksonomy;
  const ordered = protocol.tieSeed === null ? sampled : shuffleTies(sampled, protocol.tieSeed);
  const { training, source, testPosts } = splitBy(protocol, ordered);
  const historyOf = (user: number): number => training.postsOfUser(user).length;
  // What a user posts after a time cut must not decide whether they are scored.
  const postsOf = (user: number): number =>
    protocol.split === "TIME_CUT" ? historyOf(user) + 1 : source.postsOfUser(user).length;

  const scored = testPosts.filter(
    (post) => postsOf(source.posts.user[post]) >= protocol.minUserPosts,
  );
  // Sums and resampling follow the order of the test posts, so it must not be the file's either.
  if (protocol.ties === "SEEDED") scored.sort(byNames(source, source.posts));
  const tests = pickPosts(source.posts, scored);
  if (tests.user.length === 0 || training.postCount === 0) {
    throw new FolkscopeError(
      "INSUFFICIENT_DATA",
      `Of ${folksonomy.postCount} posts, ${protocol.split} leaves ${training.postCount} to train on and ` +
        `${tests.user.length} to test. Import more posts, or relax minUserPosts ` +
        `(${protocol.minUserPosts}), the p-core (${protocol.core}), the sample or the split.`,
    );
  }
  const resourcePosts = tests.resource.map((resource) => training.postsOfResource(resource).length);
  const withoutTestTexts = hideTexts(training, {
    user: pick(source.posts.user, testPosts),
    resource: pick(source.posts.resource, testPosts),
  });
  return {
    training: withoutTestTexts.data,
    tests,
    texts: testTextsOf(source, withoutTestTexts, tests),
    historyLengths: sharedCopy(Int32Array, tests.user.map(historyOf)),
    resourcePosts: sharedCopy(Int32Array, resourcePosts),
    laterPosts: sharedCopy(Int32Array, countLaterPosts(training, tests)),
    isTied: sharedCopy(Int32Array, markTied(training, tests)),
  };
}

/** The same kind of split once more, inside the training posts, to choose settings on. */
export function validationSetOf(testSet: TestSet, given: GivenProtocol = {}): TestSet {
  const { split, testShare, cutAt, minUserPosts, ties, tieSeed } = protocolOf(given);
  const training = new Folksonomy(testSet.training);
  const tests = testSet.tests.user.length;
  try {
    return testSetOf(training, {
      split,
      testShare: cutAt === null ? testShare : tests / (tests + training.postCount),
      minUserPosts,
      ties,
      tieSeed,
    });
  } catch (error) {
    if (!(error instanceof FolkscopeError)) throw error;
    throw new FolkscopeError(error.code, `No validation split is possible. ${error.message}`);
  }
}

/** Orders posts by their user's name and then their resource's, which no order of import changes. */
export function byNames(
  { users, resources }: Folksonomy,
  { user, resource }: PostColumns,
): (left: number, right: number) => number {
  return (left, right) =>
    user[left] === user[right]
      ? resources.compare(resource[left], resource[right])
      : users.compare(user[left], user[right]);
}

function splitBy({ split, core, testShare, cutAt }: Protocol, folksonomy: Folksonomy): Split {
  const pruned = (posts: Folksonomy): Folksonomy => (core > 1 ? pCore(posts, core) : posts);
  const share = testShare ?? 0;
  if (split === "LEAVE_LAST_OUT") return leaveLastOut(pruned(folksonomy));
  if (split === "PER_USER_SHARE") return perUserShare(pruned(folksonomy), share);
  // The core is taken of the training posts only, or later posts would decide what is trained on.
  const cut = timeCut(folksonomy, cutAt ?? timeAtShare(folksonomy, 1 - share));
  return { ...cut, training: pruned(cut.training) };
}

function markTied(training: Folksonomy, tests: PostColumns): Int32Array {
  return tests.user.map((user, test) => {
    const latest = training.postsOfUser(user).at(-1);
    return Number(latest !== undefined && training.posts.time[latest] === tests.time[test]);
  });
}

/** It uses binary search, since one resource can have very many training and test posts. */
function countLaterPosts(training: Folksonomy, tests: PostColumns): Int32Array {
  const timesByResource = new Map<number, Float64Array>();
  return tests.resource.map((resource, test) => {
    let times = timesByResource.get(resource);
    if (!times) {
      times = Float64Array.from(
        training.postsOfResource(resource),
        (post) => training.posts.time[post],
      );
      timesByResource.set(resource, times.sort());
    }
    return times.length - bisect(0, times.length, (index) => times[index] <= tests.time[test]);
  });
}
