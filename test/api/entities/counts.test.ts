import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { useFolkscope } from "../../support/folkscope.ts";
import { asking, nameOfPost, tiedPosts } from "./support.ts";

const folkscope = useFolkscope();
const ask = asking(folkscope, "small");
const at = (time) => Date.parse(time) / 1000;

beforeAll(async () => {
  await folkscope.write("tied", tiedPosts());
  await folkscope.write("small", [
    { user: "ann", resource: "r1", tags: ["web", "api"], time: at("2015-01-31T23:59:59Z") },
    { user: "ann", resource: "r2", tags: ["web", "api", "css"], time: at("2015-02-01T00:00:00Z") },
    { user: "ann", resource: "r3", tags: ["web"], time: at("2015-02-02T00:00:00Z") },
    { user: "bob", resource: "r1", tags: ["x", "y"], time: at("2016-02-29T12:30:00Z") },
  ]);
});

test("any grouping and measure counts what its definition does", async () => {
  const assignments = tiedPosts().flatMap((post) => post.tags.map((tag) => ({ ...post, tag })));
  const keys = {
    USER: [({ user }) => user, (group) => group.user.name],
    TAG: [({ tag }) => tag, (group) => group.tag.name],
    RESOURCE: [({ resource }) => resource, (group) => group.resource.key],
    POST: [nameOfPost, ({ post }) => `${post.user.name} ${post.resource.key}`],
    DAY: [({ time }) => time * 1000, (group) => Date.parse(group.time)],
  };
  const measures = {
    POSTS: nameOfPost,
    ASSIGNMENTS: (assignment) => assignment,
    USERS: keys.USER[0],
    TAGS: keys.TAG[0],
    RESOURCES: keys.RESOURCE[0],
  };
  const inputs = [
    fc.shuffledSubarray(Object.keys(keys), { maxLength: 3 }),
    fc.constantFrom(...Object.keys(measures)),
    fc.boolean(),
    fc.boolean(),
  ];
  const property = fc.asyncProperty(...inputs, async (by, of, withoutAnn, onlyA) => {
    const members = new Map();
    for (const assignment of assignments) {
      if ((withoutAnn && assignment.user === "ann") || (onlyA && assignment.tag[0] !== "a"))
        continue;
      const group = by.map((key) => keys[key][0](assignment)).join();
      members.set(group, (members.get(group) ?? new Set()).add(measures[of](assignment)));
    }
    const { countPosts } = await asking(
      folkscope,
      "tied",
    )(`countPosts(by: [${by.join()}], of: ${of}
      ${withoutAnn ? 'filter: { user: { not: { names: ["ann"] } } }' : ""} ${onlyA ? 'tags: { namePrefix: "a" }' : ""})
      { totalCount groups(first: 1000) { count time user { name } tag { name } resource { key } post { user { name } resource { key } } } }`);
    const counted = countPosts.groups.map((group) => [
      by.map((key) => keys[key][1](group)).join(),
      group.count,
    ]);
    expect(new Map(counted)).toEqual(
      new Map([...members].map(([group, { size }]) => [group, size])),
    );
    expect(countPosts.totalCount).toBe(members.size);
  });
  await fc.assert(property, { numRuns: 80 });
});

test.each([
  ["YEAR", ["2015-01-01T00 3", "2016-01-01T00 1"]],
  ["MONTH", ["2015-01-01T00 1", "2015-02-01T00 2", "2016-02-01T00 1"]],
  ["WEEK", ["2015-01-26T00 2", "2015-02-02T00 1", "2016-02-29T00 1"]],
  ["HOUR", ["2015-01-31T23 1", "2015-02-01T00 1", "2015-02-02T00 1", "2016-02-29T12 1"]],
])("a %s is named by its start in UTC", async (unit, expected) => {
  const { countPosts } = await ask(
    `countPosts(by: [${unit}]) { groups(orderBy: GROUP) { time count } }`,
  );
  expect(countPosts.groups.map(({ time, count }) => `${time.slice(0, 13)} ${count}`)).toEqual(
    expected,
  );
});

test("groups can be ordered and skipped, and bad arguments are named", async () => {
  const tags = async (args) =>
    (await ask(`countPosts(by: [TAG]) { groups(${args}) { tag { name } } }`)).countPosts.groups.map(
      ({ tag }) => tag.name,
    );
  expect(await tags("first: 2, skip: 1")).toEqual(["api", "css"]);
  expect(await tags("orderBy: COUNT_ASC")).toEqual(["css", "x", "y", "api", "web"]);
  await expect(tags("skip: -1")).rejects.toThrow("skip must be 0 or more, not -1");
  await expect(ask("countPosts(by: [DAY, YEAR]) { totalCount }")).rejects.toThrow(
    "not by YEAR and DAY",
  );
});

test("a distribution gives how many groups have each count, and no group is empty", async () => {
  const fields = "totalCount distribution { min median mean max frequencies { count groups } }";
  const { tagsPerPost, postsPerUser, none } = await ask(`
    tagsPerPost: countPosts(by: [POST], of: TAGS) { ${fields} }
    postsPerUser: countPosts(by: [USER]) { distribution { median } }
    none: countPosts(by: [USER], filter: { or: [] }) { ${fields} }`);
  const frequencies = [
    { count: 1, groups: 1 },
    { count: 2, groups: 2 },
    { count: 3, groups: 1 },
  ];
  expect(tagsPerPost).toEqual({
    totalCount: 4,
    distribution: { min: 1, median: 2, mean: 2, max: 3, frequencies },
  });
  expect(postsPerUser.distribution.median).toBe((1 + 3) / 2);
  expect(none).toEqual({ totalCount: 0, distribution: null });
});

test("with nothing to group by, a count of nothing is 0", async () => {
  const { countPosts } = await ask("countPosts(filter: { or: [] }) { groups { count } }");
  expect(countPosts.groups).toEqual([{ count: 0 }]);
});

test("tag pairs rank by count or relatedness, among all posts or some", async () => {
  const pairs = async (args) =>
    (await ask(`tagPairs(${args}) { tags { name } count relatedness }`)).tagPairs.map(
      ({ tags, count, relatedness }) =>
        `${tags[0].name}+${tags[1].name} ${count} ${relatedness.toFixed(3)}`,
    );
  expect(await pairs("first: 2")).toEqual(["api+web 2 0.816", "api+css 1 0.707"]);
  expect(await pairs("first: 1, orderBy: RELATEDNESS")).toEqual(["x+y 1 1.000"]);
  expect(await pairs("minCount: 2, orderBy: RELATEDNESS")).toEqual(["api+web 2 0.816"]);
  expect(await pairs('filter: { resource: { keys: ["r1"] } }')).toEqual([
    "api+web 1 1.000",
    "x+y 1 1.000",
  ]);
  expect(await pairs("filter: { or: [] }")).toEqual([]);
});

test("tag reuse counts each earlier tag of each post, and needs times", async () => {
  const bins = "bins { from opportunities reuses }";
  const fields = `{ decay byFrequency { ${bins} } byRecency { ${bins} powerLaw { slope } } }`;
  const { tagReuse } = await ask(`tagReuse ${fields}`);
  // Ann's second post reuses web and api after 1 s; her third, of web, api and css, web after a day.
  expect(tagReuse).toEqual({
    decay: null,
    byFrequency: {
      bins: [
        { from: 1, opportunities: 3, reuses: 2 },
        { from: 2, opportunities: 2, reuses: 1 },
      ],
    },
    byRecency: {
      bins: [
        { from: 2, opportunities: 2, reuses: 2 },
        { from: 65_536, opportunities: 3, reuses: 1 },
      ],
      powerLaw: null,
    },
  });
  const tied = asking(folkscope, "tied");
  await expect(tied(`tagReuse ${fields}`)).rejects.toThrow("times are missing");
  const timed = await tied(`tagReuse(filter: { postedAt: { isKnown: true } }) ${fields}`);
  // These posts are seconds apart, which is too little to forget anything.
  expect(timed.tagReuse.byRecency.bins.length).toBeGreaterThan(2);
  expect(timed.tagReuse.decay).toBeNull();
});
