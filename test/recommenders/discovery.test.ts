import { describe, expect, test } from "vitest";
import { evaluateDiscovery } from "../../src/evaluation/discovery.ts";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import {
  resourcesForUser,
  similarResources,
  topicsForUser,
  usersForUser,
} from "../../src/recommenders/discovery/discover.ts";
import { leadingTags } from "../../src/recommenders/discovery/topic-lists.ts";
import { learnTopics } from "../../src/recommenders/topics/learn-topics.ts";
import { DEFAULT_TOPIC_SETTINGS } from "../../src/recommenders/topics/topic-model.ts";
import { communities } from "../support/communities.ts";

// At time 100 and with a decay of 1, a post from time 100 has strength 1, and one from 97 has ¼.
const posts = [
  { user: "ann", resource: "beans", tags: ["coffee"], time: 97 },
  { user: "ann", resource: "pots", tags: ["tea"], time: 100 },
  { user: "bob", resource: "beans", tags: ["coffee"], time: 100 },
  { user: "bob", resource: "mills", tags: ["coffee"], time: 100 },
  { user: "cat", resource: "leaves", tags: ["tea"], time: 100 },
  { user: "dan", resource: "mills", tags: ["coffee"], time: 100 },
  { user: "eve", resource: "cups", tags: ["tea"], time: 101 },
  { user: "eve", resource: "kettles", tags: ["tea"], time: 101 },
];
const folksonomy = buildFolksonomy(posts);
const { users, resources } = folksonomy;

function ask(list, subject, method, more = {}) {
  const [from, to] = [
    list === similarResources ? resources : users,
    list === usersForUser ? users : resources,
  ];
  const request = { subject: from.idOf(subject), method, time: 100, decay: 1, first: 3, ...more };
  return list(folksonomy, request).map(({ id, score }) => [to.nameOf(id), score]);
}
const near = (entries) => entries.map(([name, score]) => [name, expect.closeTo(score, 12)]);

describe("COGNITIVE", () => {
  test("prefers resources with the user's recent tags, and knows nothing of later posts", () => {
    // Both tags have four posts. Tea passes 1 to pots and leaves; coffee ¼ · 1¼ to beans, ¼ · 2 to mills.
    const total = 2 + 5 / 16 + 1 / 2;
    expect(ask(resourcesForUser, "ann", "COGNITIVE")).toEqual(
      near([
        ["leaves", 1 / total],
        ["mills", 0.5 / total],
      ]),
    );
  });

  test("goes by frequency alone without decay", () => {
    expect(ask(resourcesForUser, "ann", "COGNITIVE", { decay: 0 })[0][0]).toBe("mills");
  });

  test("finds similar resources through their tags", () => {
    expect(ask(similarResources, "beans", "COGNITIVE")).toEqual(near([["mills", 2 / 3.25]]));
  });

  test("finds users half by tags and half by resources", () => {
    // By tags: cat 1, bob ¼ · 2, dan ¼. By resources: bob alone.
    expect(ask(usersForUser, "ann", "COGNITIVE")).toEqual(
      near([
        ["bob", 0.5 + 0.25 / 1.75],
        ["cat", 0.5 / 1.75],
        ["dan", 0.125 / 1.75],
      ]),
    );
  });

  test("needs times", () => {
    const untimed = buildFolksonomy([{ user: "ann", resource: "pots", tags: ["tea"] }]);
    const request = { subject: 0, method: "COGNITIVE", time: 0, decay: 1, first: 3 };
    expect(() => resourcesForUser(untimed, request)).toThrow(/COGNITIVE needs the time/);
  });
});

test("NEIGHBORS goes by the cosine of who posted what", () => {
  expect(ask(usersForUser, "bob", "NEIGHBORS")).toEqual(
    near([
      ["dan", Math.SQRT1_2],
      ["ann", 0.5],
    ]),
  );
  expect(ask(resourcesForUser, "ann", "NEIGHBORS")).toEqual(near([["mills", 0.5]]));
  expect(ask(similarResources, "beans", "NEIGHBORS")).toEqual(
    near([
      ["pots", Math.SQRT1_2],
      ["mills", 0.5],
    ]),
  );
});

test("POPULAR counts posts, leaves out what the user has, and breaks ties by name", () => {
  expect(ask(resourcesForUser, "ann", "POPULAR")).toEqual([
    ["mills", 2],
    ["cups", 1],
    ["kettles", 1],
  ]);
  expect(ask(usersForUser, "ann", "POPULAR")).toEqual([
    ["bob", 2],
    ["eve", 2],
    ["cat", 1],
  ]);
});

test.each([resourcesForUser, similarResources, usersForUser])(
  "%o has only popular answers for an unknown subject",
  (list) => {
    expect(ask(list, "unknown", "COGNITIVE")).toEqual([]);
    expect(ask(list, "unknown", "NEIGHBORS")).toEqual([]);
    expect(ask(list, "unknown", "POPULAR")).toHaveLength(3);
  },
);

test("a user's topics follow a change of interest, which their neighbours' do not", () => {
  const time = 1e8;
  const now = communities({ user: "code-user-0", resource: "new", tags: ["jazz", "piano"], time });
  const settings = { ...DEFAULT_TOPIC_SETTINGS, topics: 3, tagPrior: 0.1 };
  const model = learnTopics(communities(), "resource", settings);
  const tagsOfFirstTopic = (method) => {
    const request = { subject: now.users.idOf("code-user-0"), method, time, decay: 0.25, first: 1 };
    const [topic] = topicsForUser(now, request, model);
    return leadingTags(now, model, topic.id, 3).map(({ id }) => now.tags.nameOf(id));
  };
  expect(tagsOfFirstTopic("COGNITIVE").sort()).toEqual(["blues", "jazz", "piano"]);
  expect(tagsOfFirstTopic("NEIGHBORS").sort()).toEqual(["compiler", "linker", "rust"]);
});

describe("an evaluation", () => {
  const experiment = { testShare: 0.25, k: 1, decay: 0.25, topics: 3, seed: 1 };
  const ndcgOf = (data, target, more) => {
    const { users, results } = evaluateDiscovery(data, { ...experiment, target, ...more });
    return { users, ...Object.fromEntries(results.map((r) => [r.method, r.metrics.ndcg])) };
  };

  test("asks only about known users and resources, and sees nothing after the cut", () => {
    const data = buildFolksonomy([
      ...posts.slice(0, 6),
      { user: "cat", resource: "pots", tags: ["coffee"], time: 200 },
      { user: "dan", resource: "brand-new", tags: ["tea"], time: 200 },
      { user: "newcomer", resource: "pots", tags: ["tea"], time: 200 },
    ]);
    // Pots would be the most popular if the later posts counted.
    expect(ndcgOf(data, "RESOURCES", { testShare: 0.3 })).toEqual({
      users: 1,
      COGNITIVE: 1,
      NEIGHBORS: 0,
      POPULAR: 0,
    });
  });

  test.each(["RESOURCES", "SIMILAR_RESOURCES", "USERS", "TOPICS"])(
    "of %s puts the cognitive method above popularity in separate communities",
    (target) => {
      const { COGNITIVE, POPULAR } = ndcgOf(communities(), target, { k: 7, testShare: 0.375 });
      expect(COGNITIVE).toBeGreaterThan(POPULAR);
    },
  );

  test("says so if nothing could have been foreseen", () => {
    expect(() => ndcgOf(folksonomy, "RESOURCES")).toThrow(/no user from before the time cut/);
  });
});
