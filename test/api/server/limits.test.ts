import { getIntrospectionQuery, parse } from "graphql";
import { expect, test } from "vitest";
import { Operation } from "../../../src/api/execution/operation.ts";
import { schema } from "../../../src/api/schema.ts";
import { FrequentOperations } from "../../../src/api/server/frequent-operations.ts";
import { useFolkscope } from "../../support/folkscope.ts";

const folkscope = useFolkscope();
const times = (count, text) => Array.from({ length: count }, (_, index) => text(index)).join(" ");
const inDataset = (fields) => `{ dataset(name: "a") { ${fields} } }`;
const nested = (levels, size) =>
  `${times(levels, () => `posts(first: ${size}) { nodes { user {`)} name ${"} } } ".repeat(levels)}`;
const doubling = times(
  6,
  (n) => `fragment F${n} on Post { user { name } ...F${n + 1} ...F${n + 1} }`,
);

test.each([
  ["size in bytes", `{ datasets { name } } #${"x".repeat(9e6)}`],
  ["number of tokens", `{ nodes(ids: [${"1 ".repeat(250_001)}]) { id } }`],
  ["nesting of brackets", "{ a ".repeat(100_000)],
  ["number of selections", `{ datasets { ${"name ".repeat(50_000)} } }`],
  ["number of aliases", `{ datasets { ${times(101, (n) => `a${n}: name`)} } }`],
  ['fields named "dataset"', `{ ${times(33, () => `dataset(name: "a") { name }`)} }`],
  ["depth of 23", inDataset(nested(7, 1))],
  ["page size of 10001", inDataset("posts(first: 10001) { totalCount }")],
  ["cost of 2,003,002 objects", inDataset(nested(2, 1000))],
  [
    "cost of",
    `${inDataset("posts(first: 5000) { nodes { ...F0 } }")} ${doubling} fragment F6 on Post { user { name } }`,
  ],
  [
    "size of the arguments",
    `query ($s: String = "${"x".repeat(1e6)}") ${inDataset(times(20, (n) => `a${n}: user(name: $s) { id }`))}`,
  ],
])("past a limit, the refusal names the %s", async (limit, query) => {
  const { data, errors } = await folkscope.request(query);
  expect(data).toBeUndefined();
  expect(errors).toMatchObject([
    { message: expect.stringContaining(limit), extensions: { code: "LIMIT_EXCEEDED" } },
  ]);
});

test("page sizes count when they come from variables and their defaults", async () => {
  const query = `query ($size: Int = 10001) ${inDataset("posts(first: $size) { totalCount }")}`;
  await expect(folkscope.query(query)).rejects.toThrow("page size of 10001");
  await expect(folkscope.query(query, { size: -1 })).rejects.toThrow("must not be negative");
  expect(await folkscope.query(query, { size: 10_000 })).toEqual({ dataset: null });
});

test("a deeply nested variable is refused", async () => {
  const deep = JSON.parse("[".repeat(1000) + "]".repeat(1000));
  await expect(folkscope.query("{ datasets { name } }", { deep })).rejects.toThrow(
    "nesting of a variable",
  );
  const search = new URLSearchParams({
    query: "{ datasets { name } }",
    variables: JSON.stringify({ deep }),
  });
  const viaGet = await folkscope.server.fetch(`/graphql?${search.toString()}`, {
    headers: { "apollo-require-preflight": "true" },
  });
  expect(await viaGet.text()).toContain("nesting of a variable");
});

test("introspection and a full page with its relations are within the limits", async () => {
  expect(await folkscope.query(getIntrospectionQuery())).toHaveProperty(
    "__schema.queryType.name",
    "Query",
  );
  const page = inDataset(
    "posts(first: 10000) { nodes { user { name } resource { key } tags { name } } }",
  );
  expect(await folkscope.query(page)).toEqual({ dataset: null });
});

test("an operation that keeps coming is compiled, unless its fragments spread into too many fields", () => {
  const isCompiled = (uses) => {
    const source = `${inDataset(times(uses, (n) => `a${n}: posts(first: 0) { nodes { ...F } }`))}
      fragment F on Post { ${times(20, (n) => `a${n}: id`)} }`;
    const [frequent, operation] = [
      new FrequentOperations(),
      new Operation({}, schema, parse(source), {}),
    ];
    for (let run = 0; run < 10; run++) frequent.noteRun(source, operation);
    return frequent.noteRun(source, operation) !== undefined;
  };
  expect([isCompiled(2), isCompiled(20)]).toEqual([true, false]);
});

test("the command line has no limit of page size", async () => {
  expect((await folkscope.run(["query", inDataset(nested(2, 100_000))])).status).toBe(0);
});
