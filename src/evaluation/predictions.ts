import { refuse, refuseUnless } from "../basics/refuse.ts";
import { Folksonomy } from "../folksonomy/folksonomy.ts";
import { UNKNOWN } from "../folksonomy/names.ts";
import { normalizeTag } from "../folksonomy/normalize-tag.ts";
import { emptyRankings, type Rankings } from "./rankings.ts";
import type { TestSet } from "./test-set.ts";

/** The tags that something outside Folkscope recommended for one test post, best first. */
export interface PredictedList {
  readonly user: string;
  /** May be left out if the user has one test post. */
  readonly resource?: string | null;
  readonly tags: readonly string[];
}

export interface Predictions {
  readonly label: string;
  /** Predictions with one label and different seeds are repeats of one method. */
  readonly seed?: number | null;
  readonly lists: readonly PredictedList[];
}

export interface MatchedPredictions extends Rankings {
  /** Test posts with no list. They score 0. */
  readonly missingLists: number;
  /** Lists for users with no scored test post, as when `minUserPosts` leaves them out. */
  readonly unusedLists: number;
}

/** The label of one seed's result, such as `MINE:seed=2`. */
export function labelOfPredictions({ label, seed }: Predictions): string {
  return seed == null ? label : `${label}:seed=${seed}`;
}

/** Matches lists to test posts by name. Tags are normalised, and a repeated one counts once. */
export function matchPredictions(
  testSet: TestSet,
  name: string,
  lists: readonly PredictedList[],
  depth: number,
): MatchedPredictions {
  const { tags } = new Folksonomy(testSet.training);
  const testPosts = testSet.tests.user.length;
  const rankings = emptyRankings(testPosts, depth);
  const foreignIds = new Map<string, number>();
  const idOf = (tag: string): number => {
    const id = foreignIds.get(tag) ?? tags.idOf(tag);
    if (id !== UNKNOWN) return id;
    return tags.size + foreignIds.set(tag, tags.size + foreignIds.size).size - 1;
  };

  const findTest = testFinder(testSet, name);
  const answered = new Set<number>();
  for (const list of lists) {
    const test = findTest(list);
    if (test === undefined) continue;
    refuseUnless(
      !answered.has(test),
      `"${name}" has two lists for one post of user "${list.user}".`,
    );
    answered.add(test);
    const distinct = [...new Set(list.tags.map(normalizeTag))].filter((tag) => tag !== "");
    rankings.tags.set(distinct.slice(0, depth).map(idOf), test * depth);
  }
  refuseUnless(
    answered.size > 0,
    `None of the ${lists.length} lists in "${name}" is for a test post. ${ADVICE}`,
  );
  return {
    ...rankings,
    foreignTags: [...foreignIds.keys()],
    missingLists: testPosts - answered.size,
    unusedLists: lists.length - answered.size,
  };
}

const ADVICE =
  "Make the predictions for this data set and protocol, ties included; `folkscope export test` writes its posts.";

/** A list for another post of a tested user shows that it was made on another split, and is refused. */
function testFinder(
  { training, tests }: TestSet,
  name: string,
): (list: PredictedList) => number | undefined {
  const { users, resources } = new Folksonomy(training);
  const byUser = new Map<number, Map<number, number>>();
  tests.user.forEach((user, test) => {
    byUser.set(
      user,
      (byUser.get(user) ?? new Map<number, number>()).set(tests.resource[test], test),
    );
  });
  return ({ user, resource }) => {
    const own = byUser.get(users.idOf(user));
    if (!own) return undefined;
    if (resource == null && own.size === 1) return [...own.values()][0];
    const test = own.get(resources.idOf(resource ?? ""));
    if (test !== undefined) return test;
    refuse(
      resource == null
        ? `"${name}" must name resources, since user "${user}" has ${own.size} test posts.`
        : `"${name}" has a list for user "${user}" and resource "${resource}", which is no test post. ${ADVICE}`,
    );
  };
}
