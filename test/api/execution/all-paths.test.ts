import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { eventually } from "../../support/eventually.ts";
import { useFolkscope } from "../../support/folkscope.ts";
import { holding, TOKENS, WITH_TOKENS } from "../../support/tokens.ts";
import { operations } from "./generated-operations.ts";

const folkscope = useFolkscope(WITH_TOKENS);
const RUNS_UNTIL_COMPILED = 8;
const inDataset = (fields) => `{ dataset(name: "d") { ${fields} } }`;

beforeAll(async () => {
  await folkscope.write("d", [
    { user: "ann", resource: "r1", tags: ["a", "b"], time: 1 },
    { user: "ann", resource: "r2", tags: ["b"], time: 2 },
    { user: "bob", resource: "r1", tags: ["a"], time: 3 },
    { kind: "user", name: "ann", attributes: new Map([["gender", "female"]]) },
    { kind: "user", name: "cyd", attributes: new Map() },
  ]);
});

/** An Accept header with preferences is left to Apollo. */
async function send(query, variables, token, accept = "application/json") {
  const response = await folkscope.server.fetch("/graphql", {
    method: "POST",
    headers: { "content-type": "application/json", accept, ...holding(token).headers },
    body: JSON.stringify({ query, variables }),
  });
  return { status: response.status, ...(await response.json()) };
}

/** The server has never seen a document with a new comment, and so interprets it. */
let documents = 0;
const interpreted = (query, ...rest) => send(`${query} #${documents++}`, ...rest);
const viaApollo = (query, variables, token) =>
  send(query, variables, token, "application/json; q=0.9");

async function compile(query, variables) {
  for (let run = 0; run < RUNS_UNTIL_COMPILED; run++) await send(query, variables, TOKENS.RESEARCH);
}

async function asJob(query, variables) {
  const start =
    "mutation ($query: String!, $variables: JSON) { startJob(query: $query, variables: $variables) { id } }";
  const { data, errors } = await send(start, { query, variables }, TOKENS.RESEARCH);
  if (errors) return { errors };
  const read = async () =>
    (await send("query ($id: ID!) { job(id: $id) { response } }", data.startJob, TOKENS.RESEARCH))
      .data.job.response;
  await eventually(read).not.toBeNull();
  return read();
}

const outcome = ({ data, errors }) => ({ data, code: errors?.[0].extensions.code });

test("interpreted, compiled, direct and queued operations answer alike, and none is a fault", async () => {
  const codes = new Set();
  await fc.assert(
    fc.asyncProperty(operations, async ({ query, usual, odd }) => {
      await compile(query, usual);
      for (const variables of [usual, ...odd]) {
        for (const token of [TOKENS.READ, TOKENS.RESEARCH]) {
          const [plain, ...others] = await Promise.all(
            [interpreted, send, viaApollo].map((path) => path(query, variables, token)),
          );
          expect(others).toEqual([plain, plain]);
          codes.add(outcome(plain).code);
          const shown = token === TOKENS.READ ? plain.data : null;
          expect(JSON.stringify(shown ?? null)).not.toMatch(/female|cyd/);
        }
      }
      expect(outcome(await asJob(query, odd[0]))).toEqual(
        outcome(await send(query, odd[0], TOKENS.RESEARCH)),
      );
    }),
    { numRuns: 40, endOnFailure: true },
  );
  expect(codes).toEqual(new Set([undefined, "BAD_USER_INPUT", "FORBIDDEN", "LIMIT_EXCEEDED"]));
});

test.each([
  [
    "a nested required argument",
    `query ($v: Algorithm = MP) ${inDataset("recommendTags(recommender: { algorithm: $v }) { score }")}`,
  ],
  ["@skip", `query ($v: Boolean = false) ${inDataset("name @skip(if: $v)")}`],
])("null for %s is the client's error, also in a compiled operation", async (_, query) => {
  await compile(query, {});
  expect(outcome(await send(query, { v: null }, TOKENS.READ))).toEqual({ code: "BAD_USER_INPUT" });
});

test("null acts as the default, and a skipped field needs no scope", async () => {
  const query = `query ($none: Int, $all: Boolean!) ${inDataset("runs(first: $none) @include(if: $all) { id } posts(first: $none) { nodes { id } }")}`;
  const { data } = await send(query, { none: null, all: true }, TOKENS.RESEARCH);
  expect([data.dataset.runs, data.dataset.posts.nodes.length]).toEqual([[], 3]);
  expect((await send(query, { none: null, all: false }, TOKENS.READ)).errors).toBeUndefined();
});

test("a subscription's events are under the same limits as any answer", async () => {
  const fields = Array.from({ length: 90 }, (_, n) => `a${n}: response`).join(" ");
  const start = "mutation ($query: String!) { startJob(query: $query) { id } }";
  const query = `{ ${"a".repeat(1e6)}: __typename }`;
  const { id } = (await send(start, { query }, TOKENS.RESEARCH)).data.startJob;
  const stream = (token) =>
    folkscope.server
      .fetch("/graphql/stream", {
        method: "POST",
        headers: { "content-type": "application/json", ...holding(token).headers },
        body: JSON.stringify({ query: `subscription { job(id: "${id}") { ${fields} } }` }),
      })
      .then((response) => response.text());
  expect(await stream(TOKENS.RESEARCH)).toContain("size in bytes is past the limit");
  expect(await stream(TOKENS.READ)).toContain("scope RESEARCH");
});

test("a malformed id in nodes fails alone", async () => {
  const { id } = (await folkscope.query(inDataset(`user(name: "ann") { id }`))).dataset.user;
  const query = "query ($ids: [ID!]!) { nodes(ids: $ids) { id } }";
  await compile(query, { ids: [id] });
  expect(await send(query, { ids: ["?", id] }, TOKENS.READ)).toMatchObject({
    data: { nodes: [null, { id }] },
    errors: [{ path: ["nodes", 0], extensions: { code: "BAD_USER_INPUT" } }],
  });
});
