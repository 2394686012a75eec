import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  buildClientSchema,
  buildSchema,
  findBreakingChanges,
  getIntrospectionQuery,
  parse,
  printSchema,
  validateSchema,
  visit,
} from "graphql";
import { expect, onTestFinished, test } from "vitest";
import { generateOperationTypes } from "../../scripts/generate-operation-types.js";
import { REPORT_DEFAULTS } from "../../src/compute/trails/report.ts";
import { DEFAULT_DEPTH } from "../../src/evaluation/rankings.ts";
import { DEFAULT_INFERENCE } from "../../src/evaluation/significance.ts";
import { PAPER_SETTINGS } from "../../src/trails/settings.ts";
import { useFolkscope } from "../support/folkscope.ts";
import { OWNER_TOKEN } from "../support/processes.ts";
import { hasSharedData } from "../support/shared-data.ts";

const folkscope = useFolkscope();
const source = readFileSync("schema.graphql", "utf8");
const schema = buildSchema(source);

test("schema.graphql is valid, and is what is served", async () => {
  expect(validateSchema(schema)).toEqual([]);
  const served = buildClientSchema(
    await folkscope.query(getIntrospectionQuery({ inputValueDeprecation: true, oneOf: true })),
  );
  expect(printSchema(served)).toBe(printSchema(schema));
});

test("every type, field, argument and enum value has a description", () => {
  const undescribed = [];
  visit(parse(source), {
    enter(node) {
      if (node.kind.endsWith("Definition") && !node.description)
        undescribed.push(`${node.kind} ${node.name.value}`);
    },
  });
  expect(undescribed).toEqual([]);
});

test("an input with a default takes null for it, and needs no scope", () => {
  const faulty = [];
  visit(parse(source), {
    InputValueDefinition({ name, type, defaultValue, directives }) {
      if (defaultValue && (type.kind === "NonNullType" || directives.length > 0))
        faulty.push(name.value);
    },
  });
  expect(faulty).toEqual([]);
});

test("every mutation names the scope that it needs, except those of jobs, which take their operation's", () => {
  const open = Object.values(schema.getMutationType().getFields()).filter(
    ({ astNode }) => astNode.directives.length === 0,
  );
  expect(open.map(({ name }) => name).sort()).toEqual(["cancelJob", "startJob"]);
});

test.runIf(hasSharedData)("the fixed part of the interface is all there", () => {
  const core = buildSchema(
    readFileSync(join(process.env.FOLKSCOPE_TEST_DATA, "spec", "core.graphql"), "utf8"),
  );
  expect(findBreakingChanges(core, schema)).toEqual([]);
});

const LATEST =
  "query Latest($dataset: String!) { dataset(name: $dataset) { posts(last: 1) { nodes { tags { name } } } } }";

const CLIENT = `
import { print } from "graphql";
import { LatestDocument, type LatestQuery, type LatestQueryVariables } from "./operations.ts";
const variables: LatestQueryVariables = { dataset: "typed" };
const body = JSON.stringify({ query: print(LatestDocument), variables });
const response = await fetch(process.argv[2], { method: "POST", headers: { "content-type": "application/json", authorization: "Bearer ${OWNER_TOKEN}" }, body });
const { data } = (await response.json()) as { data: LatestQuery };
const tags: string[] | undefined = data.dataset?.posts.nodes[0].tags.map(({ name }) => name);
// @ts-expect-error: the operation does not select it.
data.dataset?.statistics;
console.log(JSON.stringify(tags));
`;

test("a client generated from schema.graphql compiles strictly, and works", async () => {
  await folkscope.write("typed", [{ user: "ann", resource: "r", tags: ["a", "b"], time: 1 }]);
  // Inside node_modules, from where it can import graphql.
  mkdirSync("node_modules/.cache", { recursive: true });
  const folder = mkdtempSync("node_modules/.cache/client-");
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "latest.graphql"), LATEST);
  await generateOperationTypes([join(folder, "latest.graphql")], folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  writeFileSync(join(folder, "client.ts"), CLIENT);
  const options =
    "--ignoreConfig --strict --skipLibCheck --module nodenext --types node --rewriteRelativeImportExtensions";
  execFileSync(
    "node_modules/.bin/tsc",
    [...options.split(" "), join(folder, "client.ts"), join(folder, "operations.ts")],
    {
      stdio: "inherit",
    },
  );
  const output = execFileSync(process.execPath, [
    join(folder, "client.js"),
    `${folkscope.server.origin}/graphql`,
  ]);
  expect(JSON.parse(output)).toEqual(["a", "b"]);
});

test("the defaults that code outside the API needs are those of the schema", () => {
  const defaultsOf = (inputs) =>
    Object.fromEntries(inputs.map(({ name, defaultValue }) => [name, defaultValue]));
  const argumentsOf = (type, ...fields) =>
    defaultsOf(fields.flatMap((field) => schema.getType(type).getFields()[field].args));
  expect(defaultsOf(Object.values(schema.getType("TrailSettings").getFields()))).toMatchObject(
    PAPER_SETTINGS,
  );
  expect(
    argumentsOf("HypothesisComparison", "contributions", "stability", "mixture"),
  ).toMatchObject(REPORT_DEFAULTS);
  expect(argumentsOf("Findings", "table")).toMatchObject(DEFAULT_INFERENCE);
  expect(argumentsOf("Dataset", "evaluate")).toMatchObject({ depth: DEFAULT_DEPTH });
});
