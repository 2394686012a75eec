import { expect, test } from "vitest";
import { eventually } from "../../support/eventually.ts";
import { useFolkscope } from "../../support/folkscope.ts";
import { asking, countLockWaits } from "./support.ts";

const folkscope = useFolkscope();

/** Mostly in the order of time, over several blocks of ids, with one early post that came late. */
const POSTS = Array.from({ length: 1000 }, (_, post) => ({
  user: `u${post % 9}`,
  resource: `r${post % 250}`,
  tags: [`t${post % 3}`, `s${post % 5}`],
  time: post === 900 ? 5 : post === 20 ? undefined : post,
}));
const FACTS = [
  { kind: "resource", key: "r1", title: "Short" },
  { kind: "resource", key: "r2", title: "long ".repeat(300) },
  { kind: "resource", key: "titled", title: "No posts" },
];
const SPAMMER = { kind: "user", name: "u1", attributes: new Map(), isSpammer: true };

const iso = (seconds) => new Date(seconds * 1000).toISOString();
const periods = [
  [0, 10],
  [255, 257],
  [511, 512],
  [512, 769],
  [999, 2000],
  [2000, 3000],
].map(
  ([from, before], index) => `period${index}: posts(first: 3, filter: { tags: { all: ["t0"] },
    postedAt: { from: "${iso(from)}", before: "${iso(before)}" } }) { totalCount nodes { id } }`,
);
const FIELDS = `${periods.join(" ")}
  posts(first: 4) { nodes { user { name postCount } resource { key title postCount } tags { name postCount } } }
  user(name: "u1") { id postCount } tag(name: "T1") { postCount } nobody: user(name: "x") { id }
  resource(key: "r1") { title postCount } titled: resource(key: "titled") { title postCount }`;

/** Whether the server can answer while nothing can read the table of users. */
async function answersFromMemory(read) {
  const { pool } = folkscope.store.database;
  const holder = await pool.connect();
  await holder.query("BEGIN; LOCK TABLE users");
  let hasAnswered = false;
  const answer = read().then(() => (hasAnswered = true));
  await eventually(async () => hasAnswered || (await countLockWaits(pool)) > 0).toBe(true);
  const outcome = hasAnswered;
  await holder.query("ROLLBACK");
  holder.release();
  await answer;
  return outcome;
}

async function warmUp(ask, fields) {
  for (let read = 0; read < 110; read++) await ask("posts(first: 1) { nodes { user { name } } }");
  await eventually(() => answersFromMemory(() => ask(`user(name: "u2") { ${fields} }`))).toBe(true);
}

test.each([
  ["no spammer", [], "postCount"],
  ["a spammer", [SPAMMER], "name"],
])(
  "with %s, a data set that is read much answers from memory as it did from SQL",
  async (name, users, inMemory) => {
    const ask = asking(folkscope, name);
    await folkscope.write(name, [...POSTS, ...FACTS, ...users]);
    const fromSql = await ask(FIELDS);
    expect(fromSql.period0.totalCount).toBe(5);
    expect(await answersFromMemory(() => ask('user(name: "u2") { name }'))).toBe(false);
    await warmUp(ask, inMemory);
    for (let repeat = 0; repeat < 10; repeat++) expect(await ask(FIELDS)).toEqual(fromSql);
  },
);

test("and is never stale", async () => {
  const ask = asking(folkscope, "changing");
  await folkscope.write("changing", [...POSTS, ...FACTS]);
  await warmUp(ask, "postCount");
  const before = await ask(FIELDS);
  await folkscope.write("changing", [
    { user: "x", resource: "r1", tags: ["t0"], time: 1 },
    { ...POSTS[600], time: 2 },
    { kind: "resource", key: "r1", title: "Changed" },
  ]);
  const after = await ask(FIELDS);
  expect(after.resource).toEqual({ title: "Changed", postCount: before.resource.postCount + 1 });
  expect(after.period0.totalCount).toBe(before.period0.totalCount + 2);
  expect(after.nobody).not.toBeNull();
  await warmUp(ask, "postCount");
  expect(await ask(FIELDS)).toEqual(after);
});

test("an operation that keeps coming is answered and refused as it was the first time", async () => {
  await folkscope.write("plain", POSTS.slice(19, 21));
  const query = `query Posts($first: Int!) { dataset(name: "plain") { posts(first: $first) { nodes { postedAt } } } }`;
  const send = async ([body, headers = {}]) => {
    const response = await folkscope.server.fetch(`/graphql`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify({ query, variables: { first: 1 }, ...body }),
    });
    return [response.status, response.headers.get("content-type"), await response.json()];
  };
  const requests = [
    [{}],
    [{}, { accept: "application/graphql-response+json, application/json;q=0.9" }],
    [{ variables: { first: 2 } }],
    [{ variables: { first: "one" } }],
    [{ variables: { first: 10_001 } }],
    [{ variables: [] }],
    [{ operationName: "Other" }],
    [{ operationName: "" }],
    [{ extensions: [] }],
    [{ extensions: { persistedQuery: { version: 1, sha256Hash: "wrong" } } }],
    [{}, { accept: "text/csv" }],
    [{}, { "content-type": "text/plain" }],
  ];
  const first = await Promise.all(requests.map(send));
  expect(first.map(([status]) => status)).toEqual([
    200, 200, 200, 400, 400, 400, 400, 400, 400, 400, 406, 400,
  ]);
  for (let repeat = 0; repeat < 10; repeat++) await send([{}]);
  expect(await Promise.all(requests.map(send))).toEqual(first);
});
