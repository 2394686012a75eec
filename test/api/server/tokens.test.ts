import { beforeAll, expect, onTestFinished, test } from "vitest";
import { useFolkscope } from "../../support/folkscope.ts";
import { runFolkscope, startServer } from "../../support/processes.ts";

const TOKENS = { READ: "r".repeat(16), RESEARCH: "s".repeat(16), WRITE: "w".repeat(16) };
const folkscope = useFolkscope(
  Object.fromEntries(
    Object.entries(TOKENS).map(([scope, token]) => [
      `FOLKSCOPE_${scope}_TOKENS`,
      `${"x".repeat(16)}, ${token}`,
    ]),
  ),
);
const as = (token) => ({ headers: token ? { authorization: `Bearer ${token}` } : {} });
const inDataset = (fields) => `{ dataset(name: "d") { ${fields} } }`;

async function outcome(server, token, query, variables = {}) {
  return (
    (await server.request(query, variables, as(token))).errors?.[0].extensions.code ?? "allowed"
  );
}

beforeAll(() =>
  folkscope.write("d", [
    { user: "ann", resource: "r1", tags: ["a"], time: 1 },
    { user: "ann", resource: "r2", tags: ["a"], time: 2 },
  ]),
);

const PRIVATE = [
  ["requests", inDataset("requests { totalCount }")],
  [
    "attributes in a fragment",
    `${inDataset(`user(name: "ann") { ...F }`)} fragment F on User { attributes { name } }`,
  ],
  ["attributes behind an interface", `{ node(id: "x") { ... on User { attributes { name } } } }`],
  [
    "a filter on attributes",
    inDataset(`users(filter: { not: { attributes: { name: "gender" } } }) { totalCount }`),
  ],
  [
    "a filter in a variable's default",
    `query ($f: UserFilter = { or: { attributes: { name: "gender" } } }) ${inDataset("users(filter: $f) { totalCount }")}`,
  ],
  ["an evaluation", inDataset("evaluate(recommenders: [{ algorithm: MP }]) { testPosts }")],
  ["a job", `mutation { startJob(query: "{ datasets { name } }") { id } }`],
];

test.each(PRIVATE)("only a research token gets %s", async (_, query) => {
  const { server } = folkscope;
  expect(await outcome(server, TOKENS.READ, query)).toBe("FORBIDDEN");
  expect(await outcome(server, TOKENS.WRITE, query)).toBe("FORBIDDEN");
  expect(await outcome(server, TOKENS.RESEARCH, query)).not.toBe("FORBIDDEN");
});

test("every valid token reads, and only a write token writes", async () => {
  const tokens = [undefined, "wrong", TOKENS.READ, TOKENS.RESEARCH, TOKENS.WRITE];
  const outcomes = (query) =>
    Promise.all(tokens.map((token) => outcome(folkscope.server, token, query)));
  const refused = ["UNAUTHENTICATED", "UNAUTHENTICATED"];
  expect(await outcomes(inDataset("posts { totalCount }"))).toEqual([
    ...refused,
    "allowed",
    "allowed",
    "allowed",
  ]);
  expect(await outcomes(`mutation { createDataset(name: "e") { name } }`)).toEqual([
    ...refused,
    "FORBIDDEN",
    "FORBIDDEN",
    "allowed",
  ]);
});

test.each([undefined, null, "Own", "", "Other"])(
  "a compiled operation lends a lesser token no scope under the name %j",
  async (operationName) => {
    const query = `query Own ${inDataset("requests { totalCount }")}`;
    const send = async (token) => {
      const headers = { "content-type": "application/json", ...as(token).headers };
      const body = JSON.stringify({ query, operationName });
      const address = `${folkscope.server.origin}/graphql`;
      return (await fetch(address, { method: "POST", headers, body })).json();
    };
    for (let run = 0; run < 10; run++) await send(TOKENS.RESEARCH);
    expect(await send(TOKENS.READ)).toMatchObject({
      errors: [{ extensions: { code: expect.stringMatching(/FORBIDDEN|OPERATION_RESOLUTION/) } }],
    });
  },
);

test("requests with a wrong token count towards the rate limit", async () => {
  const server = await startServer(folkscope.env(), ["--rate-limit", "1"]);
  onTestFinished(() => server.stop());
  expect(await outcome(server, "wrong", "{ datasets { name } }")).toBe("UNAUTHENTICATED");
  expect(await outcome(server, "wrong", "{ datasets { name } }")).toBe("LIMIT_EXCEEDED");
  expect(await outcome(server, TOKENS.READ, "{ datasets { name } }")).toBe("allowed");
});

test("a job neither lends its starter a scope nor shows its result to a lesser token", async () => {
  const { server } = folkscope;
  const start = "mutation ($query: String!) { startJob(query: $query) { id } }";
  expect(
    await outcome(server, TOKENS.RESEARCH, start, {
      query: `mutation { deleteDataset(name: "d") }`,
    }),
  ).toBe("FORBIDDEN");
  const { startJob } = await server.query(
    start,
    { query: inDataset("requests { totalCount }") },
    as(TOKENS.RESEARCH),
  );
  expect(await outcome(server, TOKENS.WRITE, `{ job(id: "${startJob.id}") { response } }`)).toBe(
    "FORBIDDEN",
  );
  expect(await server.query("{ jobs { id } }", {}, as(TOKENS.READ))).toEqual({ jobs: [] });
});

test("probes need no token; metrics and subscriptions do", async () => {
  const status = async (path, init = {}) =>
    (await fetch(folkscope.server.origin + path, init)).status;
  expect(await status("/ready")).toBe(200);
  expect([
    await status("/metrics"),
    await status("/metrics", as(TOKENS.READ)),
    await status("/metrics", as(TOKENS.RESEARCH)),
  ]).toEqual([401, 403, 200]);
  expect(await status("/graphql/stream", { method: "POST" })).toBe(401);
});

test("anonymous reading covers posts, and neither requests nor attributes", async () => {
  const server = await startServer(folkscope.env(), ["--anonymous-read"]);
  onTestFinished(() => server.stop());
  expect(await outcome(server, undefined, inDataset("posts { totalCount }"))).toBe("allowed");
  for (const [, query] of PRIVATE)
    expect(await outcome(server, undefined, query)).toBe("FORBIDDEN");
});

test("a short token is refused at the start", async () => {
  const { status, stderr } = await runFolkscope(["serve"], {
    ...folkscope.env(),
    FOLKSCOPE_READ_TOKENS: "secret",
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining("at least 16 characters")]);
});
