import { beforeAll, expect, test } from "vitest";
import { useFolkscope } from "../../support/folkscope.ts";
import { asking } from "./support.ts";

const folkscope = useFolkscope();
const ask = asking(folkscope, "site");
const [ANN, WEB, ANN_WEB, PAPER, ABOUT] = [
  { type: "USER", user: "ann" },
  { type: "TAG", tag: "web" },
  { type: "USER_TAG", user: "ann", tag: "web" },
  { type: "RESOURCE", resource: "a/b" },
  { type: "NAMED", name: "About" },
];
const DAY = 86_400;

beforeAll(() =>
  folkscope.write("site", [
    { user: "ann", resource: "a/b", tags: ["web"], time: 0 },
    { kind: "resource", key: "a/b", isPublication: true },
    { kind: "user", name: "ann", attributes: new Map([["gender", "female"]]) },
    ...[
      { user: "ann", time: 2 * DAY, referer: "external", target: ANN, method: "GET", status: 200 },
      { user: "ann", time: 0, referer: ANN, target: ANN_WEB, method: "GET", status: 200 },
      { user: "lurker", time: 10, referer: ANN_WEB, target: WEB, method: "POST", status: 404 },
      { time: 20, referer: WEB, target: PAPER },
      { user: "ann", time: 30, referer: "other", target: WEB },
      { user: "lurker", referer: ABOUT, target: "other" },
    ].map((request) => ({ kind: "request", ...request })),
  ]),
);

test("requests come with their users and pages, in either order", async () => {
  const { requests } = await ask(`requests(last: 2, orderBy: TIME_DESC) { totalCount nodes {
    user { name } requestedAt refererKind referer { path } target { path type } method status } }`);
  expect(requests.totalCount).toBe(6);
  expect(requests.nodes).toEqual([
    {
      user: { name: "ann" },
      requestedAt: "1970-01-01T00:00:00.000Z",
      refererKind: "PAGE",
      referer: { path: "/user/ann" },
      target: { path: "/user/ann/web", type: "USER_TAG" },
      method: "GET",
      status: 200,
    },
    {
      user: { name: "lurker" },
      requestedAt: null,
      refererKind: "PAGE",
      referer: { path: "About" },
      target: null,
      method: null,
      status: null,
    },
  ]);
  const { user } = await ask('user(name: "lurker") { requests { totalCount nodes { status } } }');
  expect(user.requests).toEqual({ totalCount: 2, nodes: [{ status: 404 }, { status: null }] });
});

test.each([
  ["isAnonymous: true", [3]],
  ['not: { user: { names: ["ann"] } }', [2, 3, 5]],
  ['user: { attributes: [{ name: "gender", values: ["female"] }] }', [0, 1, 4]],
  ['requestedAt: { before: "1970-01-02" }, status: { min: 400 }', [2]],
  ["refererKinds: [EXTERNAL, OTHER]", [0, 4]],
  ['methods: ["GET"]', [0, 1]],
  ["target: { types: [TAG, USER_TAG] }", [1, 2, 4]],
  ['target: { tag: { names: ["WEB"] }, not: { user: {} } }', [2, 4]],
  ["target: { resource: { isPublication: true } }", [3]],
  ['target: { paths: ["/tag/Web/", "/bibtex/a%2Fb", "/user/nobody/web", "\\u0000"] }', [2, 3, 4]],
  ['referer: { paths: ["About", "/user/ann"] }', [1, 5]],
])("the filter { %s } selects its requests", async (filter, indexes) => {
  const { all, some } = await ask(
    `all: requests { nodes { id } } some: requests(filter: { ${filter} }) { nodes { id } }`,
  );
  expect(some.nodes).toEqual(indexes.map((index) => all.nodes[index]));
});

test("stored pages are listed with the ids that their paths give", async () => {
  const { pages, page } = await ask(
    'pages { totalCount nodes { id path } } page(path: "/tag/WEB") { id }',
  );
  expect(pages.nodes.map(({ path }) => path)).toEqual([
    "/user/ann",
    "/user/ann/web",
    "/tag/web",
    "/bibtex/a%2Fb",
    "About",
  ]);
  expect(page.id).toBe(pages.nodes[2].id);
  const byId = await ask(`pages(filter: { ids: ["${page.id}"] }) { edges { node { path } } }`);
  expect(byId.pages.edges).toEqual([{ node: { path: "/tag/web" } }]);
});

test("every kind of node comes back by its id", async () => {
  const lists = ["users", "tags", "resources", "posts", "pages", "requests"];
  const data = await ask(lists.map((list) => `${list} { nodes { id __typename } }`).join(" "));
  const all = lists.flatMap((list) => data[list].nodes);
  expect(new Set(all.map(({ id }) => id)).size).toBe(4 + 5 + 6);
  const query = "query ($ids: [ID!]!) { nodes(ids: $ids) { id __typename } }";
  expect((await folkscope.query(query, { ids: all.map(({ id }) => id) })).nodes).toEqual(all);
  const { node } = await folkscope.query(
    `{ node(id: "${data.posts.nodes[0].id}") { ... on Post { user { name } } } }`,
  );
  expect(node).toEqual({ user: { name: "ann" } });
});

test("an id of nothing is null, and one that is no id or of another kind is an error", async () => {
  const encoded = (text) => Buffer.from(text).toString("base64url");
  const node = async (id) =>
    (await folkscope.query("query ($id: ID!) { node(id: $id) { id } }", { id })).node;
  for (const text of ["Post:1:99", "User:99:0", "Page:1:/user/nobody", "Page:1:\0"]) {
    expect(await node(encoded(text))).toBeNull();
  }
  for (const id of [
    "",
    "17",
    ...["Post:1:x", "Post:1:99999999999", "Post:01:0", "Job:1:1"].map(encoded),
  ]) {
    await expect(node(id)).rejects.toMatchObject({
      code: "BAD_USER_INPUT",
      message: expect.stringContaining("is not an id"),
    });
  }
  const filtered = (text) => ask(`posts(filter: { ids: ["${encoded(text)}"] }) { totalCount }`);
  await expect(filtered("User:1:0")).rejects.toThrow("is that of a User, not of a Post");
  await expect(filtered("Post:2:0")).rejects.toThrow('another data set than "site"');
});

test("requests are counted by page type, user, page and time", async () => {
  const groups = async (args, fields) =>
    (await ask(`countRequests(${args}) { groups { count ${fields} } }`)).countRequests.groups;
  expect(await groups("by: [PAGE_TYPE]", "pageType")).toEqual([
    { count: 2, pageType: "TAG" },
    { count: 1, pageType: "USER" },
    { count: 1, pageType: "USER_TAG" },
    { count: 1, pageType: "RESOURCE" },
    { count: 1, pageType: null },
  ]);
  expect(await groups("by: [DAY], of: USERS", "time")).toEqual([
    { count: 2, time: "1970-01-01T00:00:00.000Z" },
    { count: 1, time: "1970-01-03T00:00:00.000Z" },
    { count: 1, time: null },
  ]);
  expect(
    await groups(
      "by: [USER, TAG], of: PAGES, filter: { target: { tag: {} } }",
      "user { name } tag { name }",
    ),
  ).toEqual([
    { count: 2, user: { name: "ann" }, tag: { name: "web" } },
    { count: 1, user: { name: "lurker" }, tag: { name: "web" } },
  ]);
  const keys = "referer { path } refererType page { path } resource { key }";
  expect(
    await groups(
      "by: [REFERER, REFERER_TYPE, PAGE, RESOURCE], filter: { isAnonymous: true }",
      keys,
    ),
  ).toEqual([
    {
      count: 1,
      referer: { path: "/tag/web" },
      refererType: "TAG",
      page: { path: "/bibtex/a%2Fb" },
      resource: { key: "a/b" },
    },
  ]);
  expect(await groups('byAttribute: "gender"', "attribute")).toEqual([
    { count: 3, attribute: "female" },
    { count: 3, attribute: null },
  ]);
});
