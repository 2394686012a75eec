import fc from "fast-check";
import { expect, test } from "vitest";
import { isSampled } from "../../../src/folksonomy/sample-users.ts";
import { findDataset } from "../../../src/store/datasets.ts";
import { anyPost } from "../../support/arbitraries.ts";
import { contentsOf } from "../../support/contents.ts";
import { useFolkscope } from "../../support/folkscope.ts";
import { mutate } from "./mutate.ts";

const folkscope = useFolkscope();

/** The p-core by its definition: remove what is too rare until nothing is. */
function coreOf(posts, p) {
  const isCommon = (holds) => posts.filter(holds).length >= p;
  const pruned = posts
    .filter(({ user }) => isCommon((post) => post.user === user))
    .filter(({ resource }) => isCommon((post) => post.resource === resource))
    .map((post) => {
      const tags = post.tags.filter(([tag]) =>
        isCommon((other) => other.tags.some(([name]) => name === tag)),
      );
      return { ...post, tags, time: Math.min(...tags.map(([, time]) => time)) };
    })
    .filter(({ tags }) => tags.length > 0);
  return JSON.stringify(pruned) === JSON.stringify(posts) ? posts : coreOf(pruned, p);
}

test("a derived data set holds the p-core of the filtered posts of the sampled users", async () => {
  let [runs, keptByCores] = [0, 0];
  const anySample = fc.option(fc.record({ share: fc.constant(0.8), seed: fc.nat(99) }));
  await fc.assert(
    fc.asyncProperty(
      fc.array(anyPost, { minLength: 30, maxLength: 60 }),
      anySample,
      fc.nat(2),
      async (posts, sample, level) => {
        const [source, name, core] = [`source ${++runs}`, `derived ${runs}`, level + 1];
        await folkscope.write(source, [
          ...posts,
          { kind: "user", name: "u1", attributes: new Map(), isSpammer: true },
        ]);
        const chosen = (await contentsOf(folkscope, source)).posts
          .filter(({ tags }) => tags.every(([tag]) => tag !== "t0"))
          .filter(
            ({ user }) => (!sample || isSampled(user, sample)) && (core === 1 || user !== "u1"),
          );
        const filter = { tags: { none: ["t0"] } };
        const refusal = await mutate(folkscope, source, "deriveDataset", {
          name,
          filter,
          sample,
          core,
        }).then(
          () => undefined,
          ({ code }) => code,
        );
        expect(refusal).toBe(coreOf(chosen, core).length > 0 ? undefined : "INSUFFICIENT_DATA");
        if (refusal) return;
        const derived = await contentsOf(folkscope, name);
        expect(derived.posts).toEqual(coreOf(chosen, core));
        expect(new Set(derived.users.map((user) => user.name))).toEqual(
          new Set(derived.posts.map(({ user }) => user)),
        );
        if (core > 1) keptByCores += derived.posts.length;
      },
    ),
    { numRuns: 15 },
  );
  expect(keptByCores).toBeGreaterThan(10);
});

test("a copy with its requests is the same data set, with dense ids, and takes new posts", async () => {
  const [tag, own] = [
    { type: "TAG", tag: "unposted" },
    { type: "RESOURCE_USER", resource: "r", user: "cy" },
  ];
  await folkscope.write("whole", [
    { user: "gone", resource: "r", tags: ["a"] },
    { user: "ann", resource: "r", tags: ["b", "a"], time: 1 },
    { kind: "resource", key: "r", title: "R", url: "u", description: "d", isPublication: true },
    { kind: "user", name: "ann", attributes: new Map([["gender", "female"]]), isSpammer: true },
    {
      kind: "request",
      user: "bob",
      time: 2,
      referer: tag,
      target: own,
      method: "GET",
      status: 200,
    },
    { kind: "request", referer: "external", target: "other" },
    { kind: "belief", matrix: "m", source: own, target: { type: "NAMED", name: "n" }, weight: 0.5 },
  ]);
  await mutate(folkscope, "whole", "eraseUser", { user: "gone" });
  await folkscope.store.database.pool.query(
    "UPDATE datasets SET simulated = true, site = 's.example' WHERE name = 'whole'",
  );
  const copy = await mutate(folkscope, "whole", "deriveDataset", { name: "copy", requests: {} });
  expect(copy).toMatchObject({
    simulated: true,
    site: "s.example",
    statistics: { posts: 1, assignments: 2 },
  });
  expect(await contentsOf(folkscope, "copy")).toEqual(await contentsOf(folkscope, "whole"));
  expect(await findDataset(folkscope.store.database.pool, "copy")).toMatchObject({
    nextUserId: 3,
    nextPostId: 1,
  });

  await mutate(folkscope, "copy", "savePost", {
    post: { user: "dee", resource: "r2", tags: ["c"] },
  });
  expect((await contentsOf(folkscope, "copy")).posts).toHaveLength(2);
  await mutate(folkscope, "whole", "deriveDataset", { name: "posts only" });
  expect(await contentsOf(folkscope, "posts only")).toMatchObject({
    requests: [],
    beliefs: [],
    users: [{ name: "ann" }],
  });
});

test.each([
  [{ name: "taken" }, "CONFLICT"],
  [{ name: "new" }, "INSUFFICIENT_DATA"],
  [{ name: "new", core: 0 }, "BAD_USER_INPUT"],
  [{ name: "new", sample: { share: 10 } }, "BAD_USER_INPUT"],
  [{ name: "new", filter: { ids: ["nonsense"] } }, "BAD_USER_INPUT"],
])("a refused derivation leaves no data set behind: %j", async (variables, code) => {
  await folkscope.write("taken", []);
  await expect(mutate(folkscope, "taken", "deriveDataset", variables)).rejects.toMatchObject({
    code,
  });
  expect(await findDataset(folkscope.store.database.pool, "new")).toBeUndefined();
});

test.each([
  [{ filter: { tags: { all: ["unknown"] } } }, "no post meets the filter"],
  [{ core: 2, requests: {} }, "the p-core leaves no post"],
])("a derivation that would be empty says why: %j", async (variables, cause) => {
  await folkscope.write("small", [
    { user: "ann", resource: "r", tags: ["a"] },
    { kind: "request", referer: "none", target: { type: "TAG", tag: "a" } },
  ]);
  await expect(
    mutate(folkscope, "small", "deriveDataset", { name: "empty", ...variables }),
  ).rejects.toThrow(cause);
});
