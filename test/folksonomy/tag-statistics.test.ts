import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../src/basics/random.ts";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { keepPosts } from "../../src/folksonomy/keep-posts.ts";
import { cooccurringTags } from "../../src/folksonomy/related-tags.ts";
import { ReuseTally } from "../../src/folksonomy/reuse-curve.ts";
import { topTagPairs } from "../../src/folksonomy/tag-pairs.ts";
import { tagReuse } from "../../src/folksonomy/tag-reuse.ts";
import { anyPosts } from "../support/arbitraries.ts";
import { namedPosts } from "../support/posts.ts";

/** Every opportunity for reuse, one by one. */
function opportunitiesIn(folksonomy) {
  const posts = namedPosts(folksonomy).sort((left, right) => left.time - right.time);
  return posts.flatMap((post, index) => {
    const earlier = posts.slice(0, index).filter(({ user }) => user === post.user);
    return [...new Set(earlier.flatMap(({ tags }) => tags))].map((tag) => {
      const uses = earlier.filter(({ tags }) => tags.includes(tag));
      return {
        byFrequency: uses.length,
        byRecency: post.time - uses.at(-1).time + 1,
        isReused: post.tags.includes(tag),
      };
    });
  });
}

test("the bins of reuse hold exactly the opportunities of the definition", () => {
  const property = fc.property(
    anyPosts,
    fc.constantFrom("byFrequency", "byRecency"),
    (posts, by) => {
      const folksonomy = buildFolksonomy(posts);
      const all = opportunitiesIn(folksonomy);
      const expected = Array.from({ length: 32 }, (_, bin) => 2 ** bin).flatMap((from) => {
        const inside = all.filter((one) => one[by] >= from && one[by] < 2 * from);
        if (inside.length === 0) return [];
        const reuses = inside.filter(({ isReused }) => isReused).length;
        const mean = inside.reduce((sum, one) => sum + one[by], 0) / inside.length;
        return {
          from,
          mean,
          opportunities: inside.length,
          reuses,
          probability: reuses / inside.length,
        };
      });
      expect(tagReuse(folksonomy)[by].bins).toEqual(expected);
    },
  );
  fc.assert(property);
});

test("points on a power law are fitted exactly, and better than by an exponential", () => {
  const tally = new ReuseTally();
  for (const [bin, reuses] of [
    [0, 64],
    [2, 32],
    [4, 16],
    [6, 8],
  ]) {
    tally.addOpportunities(bin, 128, 128 * 2 ** bin);
    for (let reuse = 0; reuse < reuses; reuse++) tally.addReuse(2 ** bin);
  }
  const { powerLaw, exponential } = tally.curve();
  expect(powerLaw).toEqual({
    slope: expect.closeTo(-0.5, 12),
    intercept: expect.closeTo(Math.log(0.5), 12),
    rSquared: expect.closeTo(1, 12),
  });
  expect(exponential.rSquared).toBeLessThan(0.8);
});

test.each([0.2, 0.5])("a decay of %s is recovered from posts simulated with it", (decay) => {
  const random = new Random(1);
  const posts = [];
  for (let user = 0; user < 40; user++) {
    const lastUses = [];
    for (let post = 0, time = 0; post < 150; post++, time += Math.floor(10_000 ** random.next())) {
      const reused = [...lastUses.keys()].filter(
        (tag) => random.next() < (time - lastUses[tag] + 1) ** -decay,
      );
      const tags = [...reused, lastUses.length];
      for (const tag of tags) lastUses[tag] = time;
      posts.push({ user: `u${user}`, resource: `r${post}`, tags: tags.map(String), time });
    }
  }
  expect(Math.abs(tagReuse(buildFolksonomy(posts)).decay - decay)).toBeLessThan(0.02);
});

test("the top pairs are the start of the ranking of all pairs", () => {
  const settings = fc.record({
    first: fc.nat(10),
    minCount: fc.nat(3),
    rankBy: fc.constantFrom("count", "relatedness"),
  });
  const property = fc.property(anyPosts, settings, (posts, { first, minCount, rankBy }) => {
    const folksonomy = buildFolksonomy(posts);
    const { tags: names } = folksonomy;
    const byName = Array.from({ length: names.size }, (_, tag) => tag).sort((a, b) =>
      names.compare(a, b),
    );
    const all = byName.flatMap((a) =>
      cooccurringTags(folksonomy, a)
        .filter(({ tag, count }) => names.compare(a, tag) < 0 && count >= minCount)
        .sort((left, right) => names.compare(left.tag, right.tag))
        .map(({ tag, count, relatedness }) => ({ tags: [a, tag], count, relatedness })),
    );
    all.sort((left, right) => right[rankBy] - left[rankBy] || right.count - left.count);
    expect(topTagPairs(folksonomy, { first, minCount, rankBy })).toEqual(all.slice(0, first));
  });
  fc.assert(property);
});

test("posts are kept by their user and resource, and unknown ones are passed over", () => {
  const folksonomy = buildFolksonomy([
    { user: "ann", resource: "r1", tags: ["a"] },
    { user: "bob", resource: "r1", tags: ["b"] },
    { user: "ann", resource: "r2", tags: ["c"] },
  ]);
  const kept = keepPosts(folksonomy, {
    user: Int32Array.of(1, 0, 1, 7),
    resource: Int32Array.of(0, 1, 1, 9),
  });
  expect(namedPosts(kept).map(({ tags }) => tags[0])).toEqual(["b", "c"]);
});
