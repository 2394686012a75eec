import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { useFolkscope } from "../../support/folkscope.ts";
import { asking, nameOfNode, nameOfPost, POST_NAME, tiedPosts, USERS } from "./support.ts";

const folkscope = useFolkscope();
const ask = asking(folkscope, "tied");
const posts = tiedPosts();
beforeAll(() => folkscope.write("tied", posts));

const PAGE_INFO = "pageInfo { hasNextPage hasPreviousPage startCursor endCursor }";
const PARENTS = {
  dataset: { wrap: (list) => list, has: () => true },
  user: { wrap: (list) => `user(name: "ann") { ${list} }`, has: (post) => post.user === "ann" },
  tag: { wrap: (list) => `tag(name: "b") { ${list} }`, has: (post) => post.tags.includes("b") },
  resource: {
    wrap: (list) => `resource(key: "r3") { ${list} }`,
    has: (post) => post.resource === "r3",
  },
};

function inOrder(list, order) {
  const byTime = list.toSorted((left, right) => (left.time ?? -1) - (right.time ?? -1));
  const ascending = order.startsWith("TIME") ? byTime : list;
  return order.endsWith("DESC") ? ascending.toReversed() : ascending;
}

describe.each(["IMPORT_ASC", "IMPORT_DESC", "TIME_ASC", "TIME_DESC"])(
  "in the order %s",
  (order) => {
    test.each(Object.keys(PARENTS))("any window of a %s's posts is right", async (parent) => {
      const read = async (size, after, before) => {
        const list = `posts(${size}, after: $after, before: $before, orderBy: ${order})
        { totalCount edges { cursor node { ${POST_NAME} } } ${PAGE_INFO} }`;
        const variables = { after: ["String", after], before: ["String", before] };
        const data = await ask(PARENTS[parent].wrap(list), variables);
        return (data[parent] ?? data).posts;
      };
      const expected = inOrder(posts.filter(PARENTS[parent].has), order).map(nameOfPost);
      const { edges: all } = await read("first: 100", null, null);
      expect(all.map(({ node }) => nameOfNode(node))).toEqual(expected);

      const bound = fc.option(fc.nat(all.length - 1), { freq: 3 });
      const property = fc.asyncProperty(
        bound,
        bound,
        fc.nat(12),
        fc.boolean(),
        async (after, before, size, isLast) => {
          const page = await read(
            `${isLast ? "last" : "first"}: ${size}`,
            all[after]?.cursor,
            all[before]?.cursor,
          );
          const between = all.slice((after ?? -1) + 1, before ?? undefined);
          const edges = isLast
            ? between.slice(Math.max(0, between.length - size))
            : between.slice(0, size);
          expect(page).toEqual({
            totalCount: all.length,
            edges,
            pageInfo: {
              hasNextPage: isLast ? before !== null : between.length > size,
              hasPreviousPage: isLast ? between.length > size : after !== null,
              startCursor: edges.at(0)?.cursor ?? null,
              endCursor: edges.at(-1)?.cursor ?? null,
            },
          });
        },
      );
      await fc.assert(property, { numRuns: 20 });
    });
  },
);

/** Pages through a list to its end, and calls `between` after each page. */
async function walk(askFor, list, args, fields, between = async (_seen) => {}) {
  const nodes = [];
  for (
    let pageInfo = { hasNextPage: true, endCursor: null };
    pageInfo.hasNextPage;
    await between(nodes)
  ) {
    const page = `${list}(${args}, after: $after) { nodes { ${fields} } ${PAGE_INFO} }`;
    const data = await askFor(page, { after: ["String", pageInfo.endCursor] });
    nodes.push(...data[list].nodes);
    pageInfo = data[list].pageInfo;
  }
  return nodes;
}

test("names are in code point order, and equal counts in the order of import", async () => {
  const users = await walk(ask, "users", "first: 2, orderBy: NAME_ASC", "name");
  expect(users.map(({ name }) => name)).toEqual(["Bob", "ann", "cy", "zoe", "éva"]);
  const keys = await walk(ask, "resources", "first: 5, orderBy: NAME_DESC", "key");
  expect(keys.slice(-4).map(({ key }) => key)).toEqual(["r11", "r10", "r1", "r0"]);

  const imported = await walk(ask, "resources", "first: 100", "key postCount");
  const byCount = imported.toSorted((left, right) => left.postCount - right.postCount);
  const counted = (order) => walk(ask, "resources", `first: 2, orderBy: ${order}`, "key postCount");
  expect(await counted("POST_COUNT_ASC")).toEqual(byCount);
  expect(await counted("POST_COUNT_DESC")).toEqual(byCount.toReversed());
});

test("paging loses and repeats nothing while posts are added and its cursor's is deleted", async () => {
  await folkscope.write("busy", posts);
  let added = 0;
  const change = async (seen) => {
    const time = [undefined, 0, 86_400, 999_999][added % 4];
    await folkscope.write("busy", [{ user: "new", resource: `n${added++}`, tags: ["a"], time }]);
    const { user, resource } = seen.at(-1);
    await folkscope.query(
      `mutation { deletePost(dataset: "busy", user: "${user.name}", resource: "${resource.key}") }`,
    );
  };
  const nodes = await walk(
    asking(folkscope, "busy"),
    "posts",
    "first: 6, orderBy: TIME_DESC",
    POST_NAME,
    change,
  );
  expect(new Set(nodes.map(nameOfNode)).size).toBe(nodes.length);
  const original = nodes.filter(({ user }) => user.name !== "new").map(nameOfNode);
  expect(original).toEqual(inOrder(posts, "TIME_DESC").map(nameOfPost));
});

test("each parent in a list gets its own page and count", async () => {
  const { users } = await ask(`users { nodes { name
    posts(last: 2, filter: { tags: { any: ["a"] } }) { totalCount nodes { ${POST_NAME} } } } }`);
  expect(users.nodes).toHaveLength(USERS.length);
  for (const { name, posts: page } of users.nodes) {
    const own = posts.filter(({ user, tags }) => user === name && tags.includes("a"));
    expect(page.totalCount).toBe(own.length);
    expect(page.nodes.map(nameOfNode)).toEqual(own.slice(-2).map(nameOfPost));
  }
});

test("null arguments act as the defaults, and first with last is refused", async () => {
  const page = (args) => ask(`posts${args} { nodes { id } }`);
  const nulls = "(first: null, last: null, after: null, before: null, filter: null, orderBy: null)";
  expect(await page(nulls)).toEqual(await page(""));
  expect((await page("")).posts.nodes).toHaveLength(20);
  await expect(page("(first: 1, last: 1)")).rejects.toThrow("either first (1) or last (1)");
});

test("a bad or foreign cursor is an error that says which", async () => {
  await folkscope.write("other", posts.slice(0, 1));
  const cursorOf = async (list, askFor = ask) =>
    (await askFor(`list: ${list} { pageInfo { endCursor } }`)).list.pageInfo.endCursor;
  const good = await cursorOf("posts(orderBy: TIME_ASC)");
  const altered = (index, value) => {
    const parts = JSON.parse(Buffer.from(good, "base64url").toString()).with(index, value);
    return Buffer.from(JSON.stringify(parts)).toString("base64url");
  };
  const malformed = [
    "",
    "nonsense",
    good.slice(0, -3),
    altered(3, 2 ** 40),
    altered(4, "x"),
    altered(4, 1e300),
  ];
  const cases = [
    ...malformed.map((cursor) => [cursor, "is not one that Folkscope gave"]),
    [await cursorOf("users"), "another list"],
    [await cursorOf("posts"), "another order than TIME_ASC"],
    [await cursorOf("posts(orderBy: TIME_ASC)", asking(folkscope, "other")), "another data set"],
  ];
  for (const [cursor, problem] of cases) {
    await expect(
      ask("posts(orderBy: TIME_ASC, after: $cursor) { totalCount }", {
        cursor: ["String", cursor],
      }),
    ).rejects.toMatchObject({ code: "BAD_USER_INPUT", message: expect.stringContaining(problem) });
  }
});
