import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Random } from "../../src/basics/random.ts";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { reuseByContext } from "../../src/folksonomy/reuse-by-context.ts";
import { ReuseTally } from "../../src/folksonomy/reuse-curve.ts";
import { tagReuse } from "../../src/folksonomy/tag-reuse.ts";
import { anyPosts } from "../support/arbitraries.ts";
import { namedPosts } from "../support/posts.ts";
import { realFolksonomy } from "../support/real-folksonomies.ts";
import { hasSharedData } from "../support/shared-data.ts";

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

const DAY = 86_400;

/**
 * Simulated users who reuse each of their tags with the chance 0.3 · (1 + hours since its last use)^(−d),
 * apart from the posts of a burst, which follow each other within seconds and reuse a tag by chance alone.
 */
function forgetful({
  decay,
  users = 60,
  posts: each = 100,
  tick = 1,
  longestPause = 30 * DAY,
  bursts = 0,
  seed = 1,
}) {
  const random = new Random(seed);
  const posts = [];
  for (let user = 0; user < users; user++) {
    const lastUses = [];
    for (let post = 0, time = DAY * random.below(30); post < each; post++) {
      const isBurst = random.next() < bursts;
      time += isBurst ? random.below(5) : 3600 * (longestPause / 3600) ** random.next();
      const chanceOf = (age) => (age < 60 ? 0.01 : 0.3 * (age / 3600) ** -decay);
      const reused = [...lastUses.keys()].filter(
        (tag) => random.next() < chanceOf(time - lastUses[tag]),
      );
      const tags = [...reused, lastUses.length];
      for (const tag of tags) lastUses[tag] = time;
      posts.push({
        user: `u${user}`,
        resource: `r${post}`,
        tags: tags.map(String),
        time: tick * Math.floor(time / tick),
      });
    }
  }
  return buildFolksonomy(posts);
}

describe.each([0.2, 0.5])("a decay of %s is recovered from simulated posts", (decay) => {
  test.each([
    ["with exact times", {}, 0.02],
    ["with bursts", { bursts: 0.5 }, 0.02],
    ["with bursts and whole days", { bursts: 0.5, tick: DAY }, 0.05],
    [
      "with bursts and whole months",
      { bursts: 0.5, tick: 30 * DAY, longestPause: 700 * DAY },
      0.05,
    ],
  ])("%s", (_, simulation, tolerance) => {
    const reuse = tagReuse(forgetful({ decay, ...simulation }));
    expect(Math.abs(reuse.decay - decay)).toBeLessThan(tolerance);
  });
});

test.each([
  ["users", { users: 30, posts: 40 }],
  ["tags", { users: 1, posts: 200 }],
])("the interval over %s holds the true decay in most simulations", (resampled, size) => {
  const all = Array.from({ length: 20 }, (_, seed) =>
    tagReuse(forgetful({ decay: 0.4, seed, ...size })),
  );
  expect(all[0].resampled).toBe(resampled);
  const holding = all.filter(
    ({ decayInterval: { low, high } }) => low < 0.4 && 0.4 < high && high - low < 0.2,
  );
  expect(holding.length).toBeGreaterThanOrEqual(16);
});

test.runIf(hasSharedData).each([
  ["lastfm", 0.4, 2 ** 21],
  ["bibsonomy-core3", 0.28, 64],
])("%s forgets by a power law with d = %s", async (name, decay, fittedFrom) => {
  const reuse = tagReuse(await realFolksonomy(name));
  expect(reuse).toMatchObject({ decay: expect.closeTo(decay, 2), byRecency: { fittedFrom } });
  expect(reuse.byRecency.powerLaw.rSquared).toBeGreaterThan(0.98);
});

test("a tag's context counts its posts with the tags that the resource already had", () => {
  const post = (user, resource, time, tags) => ({ user, resource, time, tags: tags.split(" ") });
  const { bins } = reuseByContext(
    buildFolksonomy([
      post("ann", "r1", 1, "css web"),
      post("ann", "r2", 2, "cooking"),
      post("bob", "r3", 1, "web html"),
      post("cy", "r4", 1, "css html"),
      post("di", "r3", 9, "cooking later"),
      post("ann", "r3", 3, "css html"),
    ]),
  );
  // The context is web and html. css stands once with each, web once with html, and cooking with neither.
  expect(bins).toEqual([
    { from: 1, mean: 1, opportunities: 1, reuses: 0, probability: 0 },
    { from: 2, mean: (3 + 2) / 2, opportunities: 2, reuses: 1, probability: 0.5 },
  ]);
});
