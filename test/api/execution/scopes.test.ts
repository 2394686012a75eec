import { readFileSync } from "node:fs";
import * as graphql from "graphql";
import { beforeAll, expect, test } from "vitest";
import { scopeOf } from "../../../src/api/execution/scopes.ts";
import { useFolkscope } from "../../support/folkscope.ts";
import { holding, TOKENS, WITH_TOKENS } from "../../support/tokens.ts";
import { SAMPLE_SET_UP } from "../sample-mutations.ts";

// Two servers hold the same posts, and only one has visits and attributes too. Whatever the schema
// offers without the scope RESEARCH is asked of both. If no answer differs, nothing reads them.

const { getNamedType, isEnumType, isInputObjectType, isLeafType, isRequiredArgument } = graphql;
const schema = graphql.buildSchema(readFileSync("schema.graphql", "utf8"));
const [visited, unvisited] = [useFolkscope(WITH_TOKENS), useFolkscope(WITH_TOKENS)];
const isOpen = (element) => scopeOf(element) !== "RESEARCH";

const click = (user, referer, target) =>
  `{ user: "${user}", referer: "${referer}", target: "${target}", requestedAt: "2015-06-01" }`;

beforeAll(async () => {
  for (const folkscope of [visited, unvisited]) {
    await folkscope.query(SAMPLE_SET_UP);
    // That a data set has a log at all is no secret: it fixes the data set's routes.
    await folkscope.query(`mutation { recordRequests(dataset: "d", requests: [{ target: "/" }]) }`);
  }
  await visited.query(`mutation {
    recordRequests(dataset: "d", requests: [${click("ann", "/tag/a", "/user/bob/a")}, ${click("lurker", "/user/ann", "/tag/sought")},
      ${click("lurker", "/tag/a", "/url/seen")}, ${click("bob", "/user/ann/b", "/user/lurker")}])
    setUserAttributes(dataset: "d", user: "ann", attributes: [{ name: "gender", value: "female" }]) { name } }`);
});

/** Names that have posts, and names that only the requests have. */
const POSTED = { user: "ann", tag: "a", resource: "r1", path: "/tag/a" };
const LOGGED = { user: "lurker", tag: "sought", resource: "seen", path: "/user/lurker" };

/** Which of those an input takes, by its own name or that of what it belongs to. */
const KINDS = [
  [/^(dataset|datasets|Dataset\.name|\w*[dD]ataset\.name)$/, () => "d"],
  [/^(path|paths|with|target|referer|similarity\.to)$/, ({ path }) => path],
  [/^(user|user\.name|UserFilter\..*)$/, ({ user }) => user],
  [/^(resource|key|ResourceFilter\..*)$/, ({ resource }) => resource],
  [/^(into|renameTag\.to)$/, () => "renamed"],
  [/./, ({ tag }) => tag],
];

const SCALARS = {
  Int: "1",
  Float: "0.5",
  Boolean: "true",
  DateTime: '"2015-05-12"',
  JSON: "{}",
  ID: '"?"',
};

/** Literals for an input that together use each of its open parts, two levels deep. */
function literalsOf(input, owner, names, depth = 0) {
  const type = getNamedType(input.type);
  if (isEnumType(type))
    return type
      .getValues()
      .filter(isOpen)
      .slice(0, 4)
      .map(({ name }) => name);
  if (isInputObjectType(type))
    return usesOf(Object.values(type.getFields()), type.name, names, depth + 1).map(
      (use) => `{ ${use} }`,
    );
  if (type.name === "Upload")
    return [
      `{ name: "p.csv", text: "user,resource,tag,time\\n${names.user},r9,${names.tag},2015-05-18" }`,
    ];
  const [, pick] = KINDS.find(
    ([pattern]) => pattern.test(input.name) || pattern.test(`${owner}.${input.name}`),
  );
  return [SCALARS[type.name] ?? JSON.stringify(pick(names))];
}

/** The required inputs alone, and then with each literal of each input in turn. */
function usesOf(inputs, owner, names, depth = 0) {
  const plain = (input) => `${input.name}: ${literalsOf(input, owner, names, 2)[0]}`;
  const required = inputs.filter(isRequiredArgument);
  const uses = (depth > 2 ? [] : inputs.filter(isOpen)).flatMap((input) =>
    literalsOf(input, owner, names, depth).map((literal) =>
      [...required.filter((other) => other !== input).map(plain), `${input.name}: ${literal}`]
        .sort()
        .join(", "),
    ),
  );
  return [...new Set([required.map(plain).sort().join(", "), ...uses])];
}

/** Times of writing, numbers that count writes or names, and models in training differ between any two servers. */
const UNSTABLE =
  /^(id|version|trainedOnVersion|createdAt|updatedAt|trainedModels|startedAt|shownAt|postedAt.*|megabytes|cursor|(start|end)Cursor)$/;
const openFieldsOf = (type) =>
  Object.values(type.getFields()).filter((field) => isOpen(field) && !UNSTABLE.test(field.name));
const callOf = (field, use) => (use ? `${field.name}(${use})` : field.name);

/** Enough of an object to tell it from others. */
function summaryOf(type, depth = 0) {
  if (isLeafType(type)) return "";
  const parts = openFieldsOf(type)
    .filter(
      (field) => field.args.length === 0 && (depth < 2 || isLeafType(getNamedType(field.type))),
    )
    .map((field) => `${field.name} ${summaryOf(getNamedType(field.type), depth + 1)}`);
  return `{ __typename ${parts.join(" ")} }`;
}

/** An operation for each use of each open field, by the shortest way from the root. */
function walk(root, names) {
  const ways = new Map([[root, (inside) => `${root.name.toLowerCase()} { ${inside} }`]]);
  const operations = [];
  for (const [type, wayTo] of ways) {
    for (const field of openFieldsOf(type)) {
      const [inner, uses] = [getNamedType(field.type), usesOf(field.args, field.name, names)];
      operations.push(...uses.map((use) => wayTo(`${callOf(field, use)} ${summaryOf(inner)}`)));
      if (root.name === "Mutation" || isLeafType(inner) || ways.has(inner)) continue;
      ways.set(inner, (inside) => wayTo(`${callOf(field, uses[0])} { ${inside} }`));
    }
  }
  return { operations, types: [...ways.keys()].map(({ name }) => name) };
}

async function differences(operations, token) {
  const found = [];
  for (const operation of operations) {
    const [seen, unseen] = await Promise.all(
      [visited, unvisited].map((folkscope) => folkscope.request(operation, {}, holding(token))),
    );
    expect(seen.errors?.[0].extensions.code ?? "", operation).not.toMatch(/^GRAPHQL|INTERNAL/);
    if (JSON.stringify(seen) !== JSON.stringify(unseen)) found.push({ operation, seen, unseen });
  }
  return found;
}

test("no query without the scope RESEARCH depends on requests or attributes", async () => {
  const [posted, logged] = [POSTED, LOGGED].map((names) => walk(schema.getQueryType(), names));
  expect(posted.types).toEqual(
    expect.arrayContaining(["User", "Page", "SimilarPage", "ScorePart"]),
  );
  expect(
    await differences(new Set([...posted.operations, ...logged.operations]), TOKENS.READ),
  ).toEqual([]);
  // The same questions do find the requests for a token that may see them.
  const asked = logged.operations
    .filter((operation) => /\{ (user|page)\(/.test(operation))
    .slice(0, 5);
  expect(await differences(asked, TOKENS.RESEARCH)).not.toEqual([]);
});

test("no id leads to a request, or to a name that only requests have", async () => {
  const { dataset } = await visited.query(
    `{ dataset(name: "d") { requests { nodes { id user { id } target { id tag { id } resource { id } } } } } }`,
  );
  const [, , sought, seen] = dataset.requests.nodes;
  const ids = [
    sought.id,
    sought.user.id,
    sought.target.id,
    sought.target.tag.id,
    seen.target.resource.id,
  ];
  const { data } = await visited.request(
    "query ($ids: [ID!]!) { nodes(ids: $ids) { id } }",
    { ids },
    holding(TOKENS.READ),
  );
  expect(data.nodes).toEqual(ids.map(() => null));
});

test("no open mutation takes or gives anything that selects or describes requests", () => {
  const reached = new Set([schema.getMutationType()]);
  for (const type of reached) {
    for (const field of Object.values(type.getFields?.() ?? {}).filter(isOpen))
      for (const part of [field, ...(field.args ?? []).filter(isOpen)])
        reached.add(getNamedType(part.type));
  }
  const names = [...reached].map(({ name }) => name);
  expect(names).toContain("UserFilter");
  expect(
    names.filter((name) =>
      /^(Request(Filter|Connection)?|PageFilter|(User|Visitor)?Attribute(Filter)?|Trail.*|Transition.*)$/.test(
        name,
      ),
    ),
  ).toEqual([]);
});

test("no mutation without the scope RESEARCH answers differently for requests or attributes", async () => {
  const operations = [LOGGED, POSTED].flatMap(
    (names) => walk(schema.getMutationType(), names).operations,
  );
  // What takes names away goes first, while only the requests have those names.
  const [taking, others] = [
    /^mutation \{ (erase|rename|merge|edit|remove|deletePost)/,
    /^mutation \{ (?!deleteDataset|startJob)/,
  ].map((pattern) => operations.filter((operation) => pattern.test(operation)));
  const ordered = [
    ...taking.filter((operation) => /lurker|sought|seen/.test(operation)),
    ...others,
  ];
  expect(await differences(ordered, TOKENS.WRITE)).toEqual([]);
});
