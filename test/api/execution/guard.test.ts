import { beforeAll, expect, test } from "vitest";
import { executeOperation } from "../../../dist/api/execution/execute.js";
import { Operation } from "../../../dist/api/execution/operation.js";
import { schema } from "../../../dist/api/schema.js";
import { Cache } from "../../../dist/compute/memory/cache.js";
import { Workers } from "../../../dist/compute/workers.js";
import { Database } from "../../../dist/store/database.js";
import { writeDataset } from "../../../src/store/writing/write-dataset.ts";
import { useDatabase } from "../../support/database.ts";

// These run without the check before execution, so it is the guard alone that refuses.

const store = useDatabase();
let services;
beforeAll(async () => {
  const tags = Array.from({ length: 1000 }, (_, tag) => `t${tag}`);
  await writeDataset(store.database, "d", {}, (writer) =>
    writer.write([
      { kind: "post", user: "ann", resource: "r", tags, time: 1 },
      { kind: "resource", key: "r", title: "x".repeat(1000) },
    ]),
  );
  const [database, workers] = [await Database.open({ url: store.url }), new Workers(1, 2 ** 30)];
  services = { database, workers, cache: new Cache(2 ** 28), progress() {} };
  return () => Promise.all([workers.close(), database.close()]);
});

function run(source, variables = {}, client = { name: "someone" }) {
  const context = {
    ...services,
    client,
    scopes: new Set(["READ"]),
    signal: new AbortController().signal,
  };
  return executeOperation(context, Operation.read(context, schema, source, { variables }));
}

const times = (count, text) => Array.from({ length: count }, (_, index) => text(index)).join(" ");
const inDataset = (fields) => `{ dataset(name: "d") { ${fields} } }`;
const WOMEN = `{ attributes: [{ name: "gender", values: ["female"] }] }`;
const postsOfTags = (depth, leaf) =>
  `${"posts(first: 1) { nodes { tags { ".repeat(depth)} ${leaf} ${"} } } ".repeat(depth)}`;

test.each([
  ["a field", inDataset("requests { totalCount }"), "scope RESEARCH"],
  ["a mutation", `mutation { deleteDataset(name: "d") }`, "scope WRITE"],
  ["an argument", inDataset("users(includeUnposted: true) { totalCount }"), "scope RESEARCH"],
  [
    "a filter in a variable named __proto__",
    `query ($__proto__: UserFilter = ${WOMEN}) ${inDataset("users(filter: $__proto__) { totalCount }")}`,
    "scope RESEARCH",
  ],
  [
    "a setting in such a variable",
    `query ($__proto__: Int = 3) ${inDataset("recommendTags(recommender: { algorithm: LDA, topics: $__proto__ }) { score }")}`,
    "scope RESEARCH",
  ],
  [
    "a page size in such a variable",
    `query ($__proto__: Int = 10001) ${inDataset("posts(first: $__proto__) { totalCount }")}`,
    "page size of 10001",
  ],
  ["lists with no page size, three deep", inDataset(postsOfTags(3, "name")), "number of values"],
  [
    "aliases of a leaf",
    inDataset(
      `tags(first: 1000) { nodes { relatedTags(first: 240) { tag { ${times(99, (n) => `a${n}: name`)} } } } }`,
    ),
    "number of values",
  ],
  [
    "a long alias",
    inDataset(postsOfTags(1, `${"a".repeat(100_000)}: __typename`)),
    "size in bytes",
  ],
  [
    "a long text under many aliases",
    inDataset(
      postsOfTags(1, `posts { nodes { resource { ${times(99, (n) => `a${n}: title`)} } } }`),
    ),
    "size in bytes",
  ],
  [
    "introspection",
    `{ __schema { ${times(30, (n) => `a${n}: types { ...T }`)} } }
    fragment T on __Type { ${times(30, (n) => `a${n}: fields { name type { name } }`)} }`,
    "number of values",
  ],
])("the guard refuses %s", async (_, source, cause) => {
  const { data, errors } = await run(source);
  expect([data?.dataset ?? null, errors.map(({ message }) => message)]).toEqual([
    null,
    [expect.stringContaining(cause)],
  ]);
});

test("a large answer is whole, and is built over many turns of the event loop", async () => {
  let [turns, isDone] = [0, false];
  const count = () => isDone || (turns++, setImmediate(count));
  count();
  // Introspection waits for nothing, so only the guard can give up the event loop.
  const source = `{ __schema { types { fields { ${times(90, (n) => `a${n}: name`)} } } } }`;
  const { data } = await run(source).finally(() => (isDone = true));
  const names = data.__schema.types.flatMap(({ fields }) => fields ?? []).map(({ a89 }) => a89);
  expect(names).toEqual(
    Object.values(schema.getTypeMap()).flatMap((type) =>
      "getInterfaces" in type ? Object.keys(type.getFields()) : [],
    ),
  );
  expect(turns).toBeGreaterThan(5);
});

test("a client whose large answers are still unsent gets no further one, and others do", async () => {
  const source = inDataset(postsOfTags(1, `${"a".repeat(50_000)}: name`));
  const sent = [];
  const slow = { name: "slow", afterSending: (callback) => sent.push(callback) };
  for (let answer = 0; answer < 4; answer++)
    expect((await run(source, {}, slow)).errors).toBeUndefined();
  expect((await run(source, {}, slow)).errors[0].message).toContain("unsent answers");
  expect((await run(source)).errors).toBeUndefined();
  sent[0]();
  expect((await run(source, {}, slow)).errors).toBeUndefined();
});
