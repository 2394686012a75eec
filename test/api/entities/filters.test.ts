import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { globalId } from "../../../src/store/reading/global-id.ts";
import { useFolkscope } from "../../support/folkscope.ts";
import {
  asking,
  nameOfNode,
  nameOfPost,
  POST_NAME,
  RESOURCES,
  TAGS,
  tiedPosts,
  USERS,
} from "./support.ts";

const folkscope = useFolkscope();
const ask = asking(folkscope, "tied");
const posts = tiedPosts();
const GENDERS = { ann: "female", Bob: "male", éva: "female" };

beforeAll(async () => {
  // The same names under other ids, which no filter may take for those of "tied".
  await folkscope.write("decoy", posts.toReversed());
  await folkscope.write("tied", [
    ...posts,
    ...Object.entries(GENDERS).map(([name, gender]) => {
      return {
        kind: "user",
        name,
        attributes: new Map([["gender", gender]]),
        isSpammer: name === "Bob",
      };
    }),
  ]);
});

const matching = async (filter) => {
  const fields = `posts(first: 100, filter: $filter) { totalCount nodes { ${POST_NAME} } }`;
  const { totalCount, nodes } = (await ask(fields, { filter: ["PostFilter", filter] })).posts;
  expect(totalCount).toBe(nodes.length);
  return nodes.map(nameOfNode);
};

/** Filters as predicates: the definition that the SQL has to agree with. */
function predicate(fields) {
  const matches = (filter, item) =>
    Object.entries(filter).every(([name, value]) => all[name](value, item));
  const all = {
    ...fields,
    and: (filters, item) => filters.every((filter) => matches(filter, item)),
    or: (filters, item) => filters.some((filter) => matches(filter, item)),
    not: (filter, item) => !matches(filter, item),
  };
  return matches;
}
const within = ({ min = -Infinity, max = Infinity }, value) => value >= min && value <= max;
const namedBy = (postsOf) => ({
  names: (names, name) => names.includes(name),
  namePrefix: (prefix, name) => name.startsWith(prefix),
  postCount: (range, name) => within(range, postsOf(name).length),
  somePost: (filter, name) => postsOf(name).some((post) => isPost(filter, post)),
});
const isTag = predicate(namedBy((name) => posts.filter(({ tags }) => tags.includes(name))));
const isUser = predicate({
  ...namedBy((name) => posts.filter(({ user }) => user === name)),
  isSpammer: (wanted, name) => wanted === (name === "Bob"),
  attributes: ([{ values = ["female", "male"] }], name) => values.includes(GENDERS[name]),
});
const byKey = namedBy((key) => posts.filter(({ resource }) => resource === key));
const isResource = predicate({ ...byKey, keys: byKey.names, keyPrefix: byKey.namePrefix });
const hasTags = predicate({
  all: (names, tags) => names.every((name) => tags.includes(name)),
  any: (names, tags) => names.some((name) => tags.includes(name)),
  none: (names, tags) => !names.some((name) => tags.includes(name)),
  some: (filter, tags) => tags.some((tag) => isTag(filter, tag)),
});
const isAt = predicate({
  from: (from, time) => time * 1000 >= Date.parse(from),
  before: (before, time) => time * 1000 < Date.parse(before),
  isKnown: (wanted, time) => wanted === (time !== undefined),
});
const isPost = predicate({
  user: (filter, post) => isUser(filter, post.user),
  resource: (filter, post) => isResource(filter, post.resource),
  tags: (filter, post) => hasTags(filter, post.tags),
  postedAt: (range, post) => isAt(range, post.time),
  tagCount: (range, post) => within(range, post.tags.length),
});

const someOf = (names) =>
  fc.array(fc.constantFrom(...names, ...names, "unknown"), { maxLength: 8 });
const oneField = (fields) =>
  fc.oneof(
    ...Object.entries(fields).map(([name, value]) => value.map((given) => ({ [name]: given }))),
  );
const range = (max) => oneField({ min: fc.nat(max), max: fc.nat(max) });
const day = fc.nat(4).map((index) => new Date(index * 86_400_000).toISOString());

/** Filters of every kind, nested at most this deep. */
function filters(depth) {
  const inner = depth > 0 ? filters(depth - 1) : undefined;
  const filter = (kind, fields) => {
    const several = inner && fc.array(inner[kind], { maxLength: 3 });
    const field = oneField({
      ...fields,
      ...(inner && { and: several, or: several, not: inner[kind] }),
    });
    return fc.array(field, { minLength: 1, maxLength: 2 }).map((all) => Object.assign({}, ...all));
  };
  const somePost = inner && { somePost: inner.post };
  const attribute = fc.record(
    { name: fc.constant("gender"), values: someOf(["female", "male"]) },
    { requiredKeys: ["name"] },
  );
  const user = filter("user", {
    ...somePost,
    names: someOf(USERS),
    namePrefix: fc.constantFrom("", "a", "b", "é"),
    postCount: range(12),
    isSpammer: fc.boolean(),
    attributes: fc.tuple(attribute),
  });
  const tag = filter("tag", {
    ...somePost,
    names: someOf(TAGS),
    namePrefix: fc.constantFrom("a", "e"),
    postCount: range(40),
  });
  const resource = filter("resource", {
    ...somePost,
    keys: someOf(RESOURCES),
    keyPrefix: fc.constant("r1"),
    postCount: range(5),
  });
  const post = filter("post", {
    user,
    resource,
    tags: oneField({ all: someOf(TAGS), any: someOf(TAGS), none: someOf(TAGS), some: tag }),
    postedAt: oneField({ from: day, before: day, isKnown: fc.boolean() }),
    tagCount: range(7),
  });
  return { user, tag, resource, post };
}

test("any nested filter selects the posts that its definition does, and not: all the others", async () => {
  const property = fc.asyncProperty(filters(2).post, async (filter) => {
    const selected = posts.filter((post) => isPost(filter, post));
    expect(await matching(filter)).toEqual(selected.map(nameOfPost));
    expect(await matching({ not: filter })).toHaveLength(posts.length - selected.length);
  });
  await fc.assert(property, { numRuns: 150 });
});

test.each([
  ["users", "user", "UserFilter", "name", USERS, isUser],
  ["tags", "tag", "TagFilter", "name", TAGS, isTag],
  ["resources", "resource", "ResourceFilter", "key", RESOURCES, isResource],
])("so does any filter of %s", async (list, kind, type, field, names, isMatch) => {
  const property = fc.asyncProperty(filters(1)[kind], async (filter) => {
    const data = await ask(`${list}(filter: $filter) { nodes { ${field} } }`, {
      filter: [type, filter],
    });
    const found = data[list].nodes.map((node) => node[field]);
    expect(new Set(found)).toEqual(new Set(names.filter((name) => isMatch(filter, name))));
  });
  await fc.assert(property, { numRuns: 40 });
});

test("all: needs every one of many tags, whatever their case, and a repeated one once", async () => {
  const wanted = TAGS.slice(0, 6);
  const expected = posts.filter(({ tags }) => wanted.every((tag) => tags.includes(tag)));
  expect(expected).not.toHaveLength(0);
  const all = [...wanted, ...wanted.map((tag) => ` ${tag.toUpperCase()}`)];
  expect(await matching({ tags: { all } })).toEqual(expected.map(nameOfPost));
});

test("a name is found however its accents are encoded, and with spaces around it", async () => {
  const name = " e\u0301va ";
  const { user, users } = await ask(`user(name: "${name}") { name }
    users(filter: { names: ["${name}"], namePrefix: "e\u0301" }) { nodes { name } }`);
  expect([user, ...users.nodes]).toEqual([{ name: "éva" }, { name: "éva" }]);
});

test("a filter's text is only ever text", async () => {
  for (const text of ["' OR true --", "%", "_", "\\", '{"a"}', "NULL", "a\0", "\ud800", "$1"]) {
    const or = [
      { user: { names: [text, text] } },
      { user: { namePrefix: text } },
      { user: { attributes: [{ name: text }] } },
      { user: { attributes: [{ name: "gender", values: [text] }] } },
      { resource: { or: [{ keys: [text] }, { keyPrefix: text }, { search: text }] } },
      { tags: { all: [text] } },
      { tags: { any: [text, text] } },
    ];
    expect(await matching({ or })).toEqual([]);
    expect(await matching({ not: { or } })).toHaveLength(posts.length);
  }
});

test("a field that is null is no condition", async () => {
  const filter = { or: null, user: { names: null }, postedAt: { from: null }, tags: { all: null } };
  expect(await matching(filter)).toHaveLength(posts.length);
});

test("lists of 100,000 ids and names work", async () => {
  const { rows } = await folkscope.store.database.pool.query(
    "SELECT id FROM datasets WHERE name = 'tied'",
  );
  const ids = Array.from({ length: 100_000 }, (_, index) =>
    globalId("Post", rows[0].id, 2 * index),
  );
  expect(await matching({ ids })).toEqual(
    posts.filter((_, index) => index % 2 === 0).map(nameOfPost),
  );
  const keys = Array.from({ length: 100_000 }, (_, index) => `r${index + 1}`);
  expect(await matching({ not: { resource: { keys } } })).toEqual(
    posts.filter(({ resource }) => resource === "r0").map(nameOfPost),
  );
});

test("a filter past a limit is refused, and the limit named", async () => {
  const or = Array.from({ length: 200 }, () => ({ tagCount: { min: 1 } }));
  await expect(matching({ or })).rejects.toMatchObject({
    code: "LIMIT_EXCEEDED",
    message: expect.stringContaining("200 parts"),
  });
  const names = Array(125_001).fill("a");
  await expect(matching({ user: { names }, resource: { keys: names } })).rejects.toThrow(
    "the limit is 250000",
  );
});
