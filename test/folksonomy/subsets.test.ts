import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { pCore } from "../../src/folksonomy/p-core.ts";
import { isSampled, sampleUsers } from "../../src/folksonomy/sample-users.ts";
import { leaveLastOut, perUserShare, timeAtShare, timeCut } from "../../src/folksonomy/splits.ts";
import { anyPosts } from "../support/arbitraries.ts";
import { namedPosts } from "../support/posts.ts";
import { realFolksonomy } from "../support/real-folksonomies.ts";
import { hasSharedData } from "../support/shared-data.ts";

const post = (user, resource, time, tags = ["t"]) => ({ user, resource, time, tags });
const history = (length) =>
  buildFolksonomy(Array.from({ length }, (_, time) => post("u", `r${time}`, time)));

describe("leave last out", () => {
  it("holds out the latest post, the later import of a tie, and no one's only post", () => {
    const posts = [post("a", "r1", 5), post("a", "r2", 5), post("a", "r3", 1), post("b", "r1", 9)];
    const { testPosts, training } = leaveLastOut(buildFolksonomy(posts));
    expect([...testPosts]).toEqual([1]);
    expect(namedPosts(training)).toEqual([posts[0], posts[2], posts[3]]);
  });

  it("refuses posts without times", () => {
    expect(() => leaveLastOut(buildFolksonomy([post("a", "r")]))).toThrow(/time of each post/);
  });
});

describe("a per-user share", () => {
  it.each([
    [100, 0.07, 7],
    [10, 0.25, 3],
    [3, 0.99, 2],
    [1, 0.5, 0],
  ])("of %i posts at %f holds out the latest %i", (length, share, count) => {
    const latest = Array.from({ length: count }, (_, index) => length - count + index);
    expect([...perUserShare(history(length), share).testPosts]).toEqual(latest);
  });
});

describe("a time cut", () => {
  it("keeps tags that were added from the cut on out of training", () => {
    const posts = [post("a", "r1", 1), post("a", "r1", 5, ["late"]), post("b", "r1", 5)];
    const { testPosts, training } = timeCut(buildFolksonomy(posts), 5);
    expect([...testPosts]).toEqual([1]);
    expect(namedPosts(training)).toEqual([posts[0]]);
  });

  it("at a share leaves that share of posts before it", () => {
    expect(timeAtShare(history(10), 0.8)).toBe(8);
  });

  it.runIf(hasSharedData)("at 80 % of lastfm leaves out 5,749 later tags", async () => {
    const source = await realFolksonomy("lastfm");
    const { training, testPosts } = timeCut(source, timeAtShare(source, 0.8));
    const tested = testPosts.reduce((sum, id) => sum + source.tagsOf(id).length, 0);
    expect(source.posts.assignedAt.length - training.posts.assignedAt.length - tested).toBe(5749);
  });
});

describe("a p-core", () => {
  function pruneUntilStable(posts, p) {
    const isCommon = (has) => posts.filter(has).length >= p;
    const pruned = posts
      .filter(({ user }) => isCommon((other) => other.user === user))
      .filter(({ resource }) => isCommon((other) => other.resource === resource))
      .map((kept) => ({
        ...kept,
        tags: kept.tags.filter((tag) => isCommon((other) => other.tags.includes(tag))),
      }))
      .filter(({ tags }) => tags.length > 0);
    return JSON.stringify(pruned) === JSON.stringify(posts) ? posts : pruneUntilStable(pruned, p);
  }

  it("is what pruning rare users, resources and tags again and again leaves", () => {
    fc.assert(
      fc.property(anyPosts, fc.integer({ min: 1, max: 4 }), (posts, p) => {
        const folksonomy = buildFolksonomy(posts);
        expect(namedPosts(pCore(folksonomy, p))).toEqual(
          pruneUntilStable(namedPosts(folksonomy), p),
        );
      }),
    );
  });
});

describe("a sample of users", () => {
  const names = Array.from({ length: 10_000 }, (_, number) => String(number));
  const sampled = (share, seed) => names.filter((name) => isSampled(name, { share, seed }));

  it("holds about the share asked for, and other users under another seed", () => {
    expect(Math.abs(sampled(0.1, 1).length - 1000)).toBeLessThan(100);
    const both = sampled(0.1, 1).filter((name) => isSampled(name, { share: 0.1, seed: 2 }));
    expect(both.length).toBeLessThan(150);
  });

  it("keeps whole profiles, whatever else the data set holds", () => {
    fc.assert(
      fc.property(anyPosts, fc.nat(), (posts, seed) => {
        const [folksonomy, sample] = [buildFolksonomy(posts), { share: 0.5, seed }];
        expect(namedPosts(sampleUsers(folksonomy, sample))).toEqual(
          namedPosts(folksonomy).filter(({ user }) => isSampled(user, sample)),
        );
      }),
    );
  });
});
