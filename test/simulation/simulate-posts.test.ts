import { describe, expect, it } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { POST_PRESETS, scaledSimulation } from "../../src/simulation/post-presets.ts";
import { simulatePosts } from "../../src/simulation/simulate-posts.ts";

const { demo } = POST_PRESETS;

describe("simulated posts", () => {
  it.each([
    ["demo", 1],
    ["paper", 0.03],
    ["large", 0.01],
    ["folktrails", 0.005],
  ])("of the preset %s × %s come within 2 percent of all five counts", (name, factor) => {
    const goal = scaledSimulation(POST_PRESETS[name], factor);
    const { postCount, users, resources, tags, posts } = buildFolksonomy(simulatePosts(goal));
    expect([postCount, users.size]).toEqual([goal.posts, goal.users]);
    expect(Math.abs(resources.size / goal.resources - 1)).toBeLessThan(0.02);
    expect(Math.abs(tags.size / goal.tags - 1)).toBeLessThan(0.02);
    expect(Math.abs(posts.tags.values.length / goal.assignments - 1)).toBeLessThan(0.02);
  });

  it("arrive in time order", () => {
    const times = Array.from(simulatePosts(demo), (post) => post.time);
    expect(times).toEqual(times.toSorted((left, right) => left - right));
  });

  it("depend on the seed and on nothing else", () => {
    const posts = [...simulatePosts(demo)];
    expect([...simulatePosts(demo)]).toEqual(posts);
    expect([...simulatePosts({ ...demo, seed: 2 })]).not.toEqual(posts);
  });

  it("have heavy tails: the top tenth of users and of tags hold most of the data", () => {
    const folksonomy = buildFolksonomy(simulatePosts(scaledSimulation(POST_PRESETS.paper, 0.03)));
    const shareOfTopTenth = (counts) => {
      const sum = (values) => values.reduce((total, value) => total + value);
      const sorted = counts.toSorted((left, right) => right - left);
      return sum(sorted.slice(0, sorted.length / 10)) / sum(sorted);
    };
    const { users, tagCounts } = folksonomy;
    const activity = Array.from(
      { length: users.size },
      (_, id) => folksonomy.postsOfUser(id).length,
    );
    expect(shareOfTopTenth(activity)).toBeGreaterThan(0.5);
    expect(shareOfTopTenth(tagCounts)).toBeGreaterThan(0.5);
  });

  it("work at the smallest size", () => {
    const one = { ...demo, posts: 1, users: 1, resources: 1, tags: 1, assignments: 1 };
    expect([...simulatePosts(one)]).toMatchObject([{ user: "sim-user-1", tags: { length: 1 } }]);
  });

  it("refuse counts that no folksonomy can have", () => {
    expect(() => [...simulatePosts({ ...demo, users: 5000 })]).toThrow(/5000 users a post each/);
    expect(() => [...simulatePosts({ ...demo, tags: 1.5 })]).toThrow(/whole number of tags/);
  });
});
