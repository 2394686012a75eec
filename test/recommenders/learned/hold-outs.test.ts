import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../../src/basics/random.ts";
import { buildFolksonomy } from "../../../src/folksonomy/build-folksonomy.ts";
import { holdOuts } from "../../../src/recommenders/learned/hold-outs.ts";
import { trainingExamples } from "../../../src/recommenders/learned/training-examples.ts";
import { anyPosts } from "../../support/arbitraries.ts";

test("a history has neither a held-out post nor a later post of its user", () => {
  fc.assert(
    fc.property(anyPosts, (posts) => {
      const folksonomy = buildFolksonomy(posts);
      const { user, resource } = folksonomy.posts;
      for (const holdOut of holdOuts(folksonomy, new Random(1))) {
        const history = holdOut.history();
        for (const post of holdOut.posts) {
          const own = folksonomy.postsOfUser(user[post]);
          for (const hidden of own.subarray(own.indexOf(post))) {
            expect(history.postOf(user[post], resource[hidden])).toBeUndefined();
          }
        }
      }
    }),
  );
});

test("the first rounds hold out each user's latest post, then the one before", () => {
  const post = (user, time) => ({ user, resource: `r${time}`, tags: ["t"], time });
  const folksonomy = buildFolksonomy([post("ann", 3), post("ann", 1), post("bob", 2)]);
  const [first, second] = holdOuts(folksonomy, new Random(1));
  expect(first.posts.toSorted()).toEqual([0, 2]);
  expect([...first.history().posts.time]).toEqual([1]);
  expect(second.posts).toEqual([1]);
  expect([...second.history().posts.time]).toEqual([2]);
});

test("every feature is a finite number, on any posts", () => {
  fc.assert(
    fc.property(anyPosts, (posts) => {
      const examples = trainingExamples(buildFolksonomy(posts), 1);
      expect(examples.every(({ values }) => values.every(Number.isFinite))).toBe(true);
    }),
    { numRuns: 25 },
  );
});
