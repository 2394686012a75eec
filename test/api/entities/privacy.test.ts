import { beforeAll, expect, test } from "vitest";
import { useFolkscope } from "../../support/folkscope.ts";
import { asking } from "./support.ts";

const [READ, RESEARCH] = ["r".repeat(16), "s".repeat(16)];
const folkscope = useFolkscope({
  FOLKSCOPE_READ_TOKENS: READ,
  FOLKSCOPE_RESEARCH_TOKENS: RESEARCH,
});
const holding = (token) => ({ headers: { authorization: `Bearer ${token}` } });
const ask = (token, fields) => asking(folkscope, "site")(fields, {}, holding(token));
const node = async (token, id) =>
  (await folkscope.query(`{ node(id: "${id}") { id } }`, {}, holding(token))).node;

beforeAll(() =>
  folkscope.write("site", [
    { user: "ann", resource: "r1", tags: ["web"] },
    { kind: "resource", key: "titled", title: "From a list of titles" },
    {
      kind: "request",
      user: "lurker",
      referer: { type: "TAG", tag: "sought" },
      target: { type: "RESOURCE", resource: "visited" },
    },
  ]),
);

test("a token for reading finds no name that only a log gave", async () => {
  const lookups = 'user(name: "lurker") { name } resource(key: "visited") { key }';
  expect(await ask(RESEARCH, lookups)).toEqual({
    user: { name: "lurker" },
    resource: { key: "visited" },
  });
  expect(await ask(READ, lookups)).toEqual({ user: null, resource: null });
  expect(await ask(READ, 'resource(key: "titled") { postCount }')).toEqual({
    resource: { postCount: 0 },
  });
  const unposted = "(filter: { postCount: { max: 0 } }) { totalCount }";
  expect(
    await ask(READ, `users${unposted} tags${unposted} completeTag(prefix: "s") { name }`),
  ).toEqual({
    users: { totalCount: 0 },
    tags: { totalCount: 0 },
    completeTag: [],
  });
});

test("nor by its id, which is easy to guess", async () => {
  const lists = ["users", "tags", "resources"].map(
    (list) => `${list}(last: 1, includeUnposted: true) { nodes { id } }`,
  );
  const found = await ask(RESEARCH, `${lists.join(" ")} pages(last: 1) { nodes { id } }`);
  for (const [{ id }] of Object.values(found).map(({ nodes }) => nodes)) {
    expect(await node(RESEARCH, id)).toEqual({ id });
    expect(await node(READ, id)).toBeNull();
  }
  const { requests } = await ask(RESEARCH, "requests { nodes { id } }");
  await expect(node(READ, requests.nodes[0].id)).rejects.toMatchObject({ code: "FORBIDDEN" });
});

test("a token for reading gets the same pages and similarities whatever was visited", async () => {
  const posts = [["x", "y"], ["x"], ["y", "z"], ["z"]].map((tags, n) => ({
    user: `u${n}`,
    resource: `r${n}`,
    tags,
  }));
  const visit = (target) => ({
    kind: "request",
    user: "u0",
    referer: { type: "USER", user: "u0" },
    target,
  });
  await folkscope.write("unvisited", posts);
  await folkscope.write("visited", [
    ...posts,
    visit({ type: "USER", user: "u2" }),
    visit({ type: "NAMED", name: "secret" }),
  ]);
  const fields = `named: page(path: "secret") { path }
    page(path: "/user/u0") { similarity(to: "/user/u1") similarPages { page { path } similarity } }`;
  const answer = (token, name) => asking(folkscope, name)(fields, {}, holding(token));
  expect(await answer(RESEARCH, "visited")).toMatchObject({
    named: { path: "secret" },
    page: { similarPages: [{ page: { path: "/user/u2" } }] },
  });
  expect(await answer(READ, "visited")).toEqual(await answer(RESEARCH, "unvisited"));
});

test.each([
  "users(includeUnposted: true) { totalCount }",
  "pages { totalCount }",
  'user(name: "ann") { requests { totalCount } }',
  'user(name: "ann") { isSpammer }',
  "posts(filter: { user: { isSpammer: true } }) { totalCount }",
  "countRequests { totalCount }",
  'countPosts(byAttribute: "gender") { totalCount }',
])("%s needs a token for research", async (fields) => {
  await expect(ask(READ, fields)).rejects.toMatchObject({ code: "FORBIDDEN" });
  await expect(ask(RESEARCH, fields)).resolves.toBeDefined();
});
