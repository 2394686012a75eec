import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../../src/basics/random.ts";
import { buildFolksonomy } from "../../../src/folksonomy/build-folksonomy.ts";
import { readCorpus } from "../../../src/recommenders/content/corpus.ts";
import { holdOuts } from "../../../src/recommenders/learned/hold-outs.ts";
import { trainingExamples } from "../../../src/recommenders/learned/training-examples.ts";
import { anyPosts } from "../../support/arbitraries.ts";

test("a history has neither a held-out post nor a later post of its user", () => {
  fc.assert(
    fc.property(anyPosts, (posts) => {
      const folksonomy = buildFolksonomy(posts);
      const { user, resource } = folksonomy.posts;
      for (const holdOut of holdOuts(folksonomy, new Random(1))) {
        const common = holdOut.commonHistory();
        for (const round of holdOut.rounds) {
          const history = round.history();
          for (const post of round.posts) {
            const own = folksonomy.postsOfUser(user[post]);
            for (const hidden of own.subarray(own.indexOf(post))) {
              expect(history.postOf(user[post], resource[hidden])).toBeUndefined();
              expect(common.postOf(user[post], resource[hidden])).toBeUndefined();
            }
          }
        }
      }
    }),
  );
});

test("the first rounds hold out each user's latest post, then the one before", () => {
  const post = (user, time) => ({ user, resource: `r${time}`, tags: ["t"], time });
  const posts = Array.from({ length: 20 }, (_, time) => post(time % 2 ? "ann" : "bob", time));
  const [first] = holdOuts(buildFolksonomy(posts), new Random(1));
  const { rounds } = first;
  expect(rounds.map((round) => new Set(round.posts))).toEqual([
    new Set([18, 19]),
    new Set([16, 17]),
  ]);
  expect(rounds.map((round) => round.history().latestTime)).toEqual([17, 15]);
  expect(first.commonHistory().latestTime).toBe(15);
});

test("no round hides more posts than the first, and each post is asked once", () => {
  const [users, postsEach] = [900, 8];
  const posts = Array.from({ length: users * postsEach }, (_, time) => ({
    user: `u${time % users}`,
    resource: `r${time}`,
    tags: ["t"],
    time,
  }));
  const withoutCuts = holdOuts(buildFolksonomy(posts), new Random(1)).slice(0, -2);
  const rounds = withoutCuts.flatMap(({ rounds }) => rounds);
  const hidden = rounds.map((round) => posts.length - round.history().postCount);
  expect([hidden[0], Math.max(...hidden)]).toEqual([users, users]);
  const asked = rounds.flatMap((round) => round.posts);
  expect(asked.length).toBeGreaterThanOrEqual(5000);
  expect(new Set(asked).size).toBe(asked.length);
});

test("where every user has one post, each is held out once, a fifth of them at a time", () => {
  const posts = Array.from({ length: 50 }, (_, time) => ({
    user: `u${time}`,
    resource: "r",
    tags: ["t"],
    time,
  }));
  const fifths = holdOuts(buildFolksonomy(posts), new Random(1)).slice(0, 5);
  expect(fifths.map((holdOut) => holdOut.commonHistory().postCount)).toEqual([40, 40, 40, 40, 40]);
  expect(new Set(fifths.flatMap(({ rounds }) => rounds[0].posts)).size).toBe(50);
});

test("every feature is a finite number, on any posts", () => {
  fc.assert(
    fc.property(anyPosts, (posts) => {
      const examples = trainingExamples(readCorpus(buildFolksonomy(posts)), 1);
      expect(examples.every(({ values }) => values.every(Number.isFinite))).toBe(true);
    }),
    { numRuns: 25 },
  );
});
