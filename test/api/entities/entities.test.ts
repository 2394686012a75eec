import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { useFolkscope } from "../../support/folkscope.ts";

const folkscope = useFolkscope();
const ask = async (fields, name = "notes") =>
  (await folkscope.query(`{ dataset(name: "${name}") { ${fields} } }`)).dataset;

beforeAll(() =>
  folkscope.write("notes", [
    { user: "ann", resource: "r1", tags: ["web", "api"], time: 86_400.25 },
    { user: "bob", resource: "r1", tags: ["api"], time: 10 },
    { user: "ann", resource: "r2", tags: ["café", "web"], time: 20 },
    { kind: "resource", key: "r1", title: "One", url: "https://example.org/1" },
    { kind: "resource", key: "untagged", title: "Untagged" },
    { kind: "user", name: "ann", attributes: new Map(Object.entries({ role: "b", age: "7" })) },
    { kind: "request", user: "lurker", referer: "none", target: { type: "TAG", tag: "secret" } },
  ]),
);

test("posts come in the order of import, with their tags as given", async () => {
  const { posts } = await ask(
    "posts { totalCount nodes { user { name } resource { key title } tags { name } postedAt } }",
  );
  expect(posts.totalCount).toBe(3);
  expect(posts.nodes.map((post) => post.user.name + post.resource.key)).toEqual([
    "annr1",
    "bobr1",
    "annr2",
  ]);
  expect(posts.nodes[0]).toEqual({
    user: { name: "ann" },
    resource: { key: "r1", title: "One" },
    tags: [{ name: "web" }, { name: "api" }],
    postedAt: "1970-01-02T00:00:00.250Z",
  });
});

test("a user, a tag and a resource each list their own posts", async () => {
  const posts = "postCount posts { totalCount nodes { user { name } resource { key } } }";
  const found = await ask(`user(name: "ann") { ${posts} } tag(name: " API ") { ${posts} }
    resource(key: "r2") { ${posts} }`);
  const summary = ({ postCount, posts }) => [
    postCount,
    posts.totalCount,
    ...posts.nodes.map((post) => post.user.name + post.resource.key),
  ];
  expect(summary(found.user)).toEqual([2, 2, "annr1", "annr2"]);
  expect(summary(found.tag)).toEqual([2, 2, "annr1", "bobr1"]);
  expect(summary(found.resource)).toEqual([1, 1, "annr2"]);
});

test("an unknown name is null, also one that no text column could hold", async () => {
  const query = `query ($name: String!) { dataset(name: "notes") {
    user(name: $name) { name } tag(name: $name) { name } resource(key: $name) { key } } }`;
  for (const name of ["nobody", "", "a\0b", "\ud800", "' OR true --"]) {
    const { dataset } = await folkscope.query(query, { name });
    expect(dataset).toEqual({ user: null, tag: null, resource: null });
  }
});

test("lists agree with the statistics unless names with no posts are asked for", async () => {
  const counts = (args) =>
    ask(["users", "tags", "resources"].map((list) => `${list}${args} { totalCount }`).join(" "));
  const totals = (lists) => Object.values(lists).map(({ totalCount }) => totalCount);
  const { statistics } = await ask("statistics { users tags resources }");
  expect(totals(await counts(""))).toEqual(Object.values(statistics));
  expect(totals(await counts("(includeUnposted: true)"))).toEqual([3, 4, 3]);
  expect(await ask('tag(name: "secret") { name }')).toEqual({ tag: null });
});

test("a user's attributes come by name", async () => {
  expect((await ask('user(name: "ann") { isSpammer attributes { name value } }')).user).toEqual({
    isSpammer: false,
    attributes: [
      { name: "age", value: "7" },
      { name: "role", value: "b" },
    ],
  });
});

test("a post with no time says that times are missing, and has a field that is null", async () => {
  await folkscope.write("untimed", [{ user: "ann", resource: "r1", tags: ["a"] }]);
  await expect(ask("posts { nodes { postedAt } }", "untimed")).rejects.toMatchObject({
    code: "INSUFFICIENT_DATA",
    message: expect.stringMatching(/Times are missing.*postedAtIfKnown/),
  });
  const { posts } = await ask("posts { nodes { postedAtIfKnown } }", "untimed");
  expect(posts.nodes).toEqual([{ postedAtIfKnown: null }]);
});

test("another process's write shows in the very next answer", async () => {
  const fields = `posts { totalCount nodes { resource { title postCount } } }
    user(name: "bob") { postCount }`;
  await folkscope.write("fresh", [{ user: "ann", resource: "r1", tags: ["a"] }]);
  for (let repeat = 0; repeat < 2; repeat++) {
    expect(await ask(fields, "fresh")).toEqual({
      posts: { totalCount: 1, nodes: [{ resource: { title: null, postCount: 1 } }] },
      user: null,
    });
  }
  await folkscope.write("fresh", [
    { user: "bob", resource: "r1", tags: ["a"] },
    { kind: "resource", key: "r1", title: "New" },
  ]);
  const node = { resource: { title: "New", postCount: 2 } };
  expect(await ask(fields, "fresh")).toEqual({
    posts: { totalCount: 2, nodes: [node, node] },
    user: { postCount: 1 },
  });
});

test("the examples in the reference run", async () => {
  await folkscope.write("demo", [{ user: "ann", resource: "r1", tags: ["a"], time: 1 }]);
  const reference = readFileSync(new URL("../../../docs/api.md", import.meta.url), "utf8");
  const examples = [...reference.matchAll(/^```graphql\n(.*?)^```/gms)];
  expect(examples).not.toHaveLength(0);
  for (const [, example] of examples)
    expect((await folkscope.query(example)).dataset).not.toBeNull();
});
