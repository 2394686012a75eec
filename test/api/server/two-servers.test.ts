import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { eventually } from "../../support/eventually.ts";
import { useFolkscope } from "../../support/folkscope.ts";
import { startServer } from "../../support/processes.ts";

/** Its server writes and runs jobs. `other` only reads, and shares nothing with it but PostgreSQL. */
const folkscope = useFolkscope();
const folder = mkdtempSync(join(tmpdir(), "folkscope-two-servers-"));
let other;

beforeAll(async () => {
  const simulate = (seed) =>
    folkscope.run(["simulate", join(folder, seed), "--transitions", "600", "--seed", seed]);
  [other] = await Promise.all([
    startServer(folkscope.env(), ["--no-jobs"]),
    simulate("1"),
    simulate("2"),
  ]);
  await folkscope.import("site", join(folder, "1"));
});
afterAll(async () => {
  await other?.stop();
  rmSync(folder, { recursive: true });
});

const recommended = (recommender) => `recommendTags(user: "sim-user-1", resource: "cooking-3",
  at: "2020-01-01", recommender: ${recommender}) { tag { name } score trainedOnVersion }`;
const EVERYTHING = `query ($name: String!) { dataset(name: $name) {
  statistics { posts assignments }
  user(name: "sim-user-1") { postCount tagCloud { tag { name postCount } count } }
  posts(last: 2) { totalCount nodes { user { name } resource { key title } tags { name } } }
  countPosts(by: [TAG]) { groups(first: 20) { tag { name } count } }
  counting: ${recommended("{ algorithm: BLL_C }")}
  trained: ${recommended("{ algorithm: THREE_LT_MPR, topics: 12 }")}
  page(path: "/user/sim-user-1") { similarPages { page { path } similarity } }
  compareHypotheses(hypotheses: ["tfidf", "folk"], concentrations: [1000]) { curves { logEvidence } }
} }`;
const everything = async (server, name) => (await server.query(EVERYTHING, { name })).dataset;

/** The answer of a new process, which has nothing in memory that could be stale. */
async function truth(name) {
  const { stdout } = await folkscope.run([
    "query",
    EVERYTHING,
    "--variables",
    JSON.stringify({ name }),
  ]);
  return JSON.parse(stdout).data.dataset;
}

/** Reads until the server has compiled the operation, and answers lookups from its snapshot. */
async function warmedUp(name) {
  for (let read = 0; read < 20; read++) await everything(other, name);
  const lookups = Array.from({ length: 100 }, (_, n) => `a${n}: posts(first: 1) { nodes { id } }`);
  for (let read = 0; read < 3; read++)
    await other.query(`{ dataset(name: "${name}") { ${lookups.join(" ")} } }`);
  return everything(other, name);
}

const ALL_FIELDS = [
  "statistics",
  "user",
  "posts",
  "countPosts",
  "counting",
  "trained",
  "page",
  "compareHypotheses",
];
const changedFields = (before, after) =>
  ALL_FIELDS.filter((field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]));

test.each([
  [
    "a saved post",
    `savePost(dataset: "site", post: { user: "sim-user-1", resource: "new", title: "New",
      tags: ["cooking", "baking", "toread"], postedAt: "2019-12-31" }) { id }`,
    ALL_FIELDS,
  ],
  [
    "a renamed tag",
    `renameTag(dataset: "site", from: "cooking", to: "cuisine") { id }`,
    ["user", "posts", "trained"],
  ],
  [
    "a deleted post",
    `deletePost(dataset: "site", user: "sim-user-1", resource: "new")`,
    ALL_FIELDS,
  ],
  [
    "a recorded request",
    `recordRequests(dataset: "site", requests: [{ user: "sim-user-1", referer: "/user/sim-user-1", target: "/tag/baking" }])`,
    ["compareHypotheses"],
  ],
  [
    "an erased user",
    `eraseUser(dataset: "site", user: "sim-user-2") { posts }`,
    ["statistics", "trained"],
  ],
])("the other server's next answer reflects %s", async (_, mutation, fields) => {
  const before = await warmedUp("site");
  await folkscope.query(`mutation { ${mutation} }`);
  const after = await everything(other, "site");
  expect(changedFields(before, after)).toEqual(expect.arrayContaining(fields));
  expect(after).toEqual(await truth("site"));
});

test("a data set made again under its name, and at the same version, is not served stale", async () => {
  await folkscope.import("again", join(folder, "1"));
  const before = await warmedUp("again");
  const { dataset } = await other.query(
    `{ dataset(name: "again") { version user(name: "sim-user-1") { id } } }`,
  );
  await folkscope.query(`mutation { deleteDataset(name: "again") }`);
  expect(await everything(other, "again")).toBeNull();

  await folkscope.import("again", join(folder, "2"));
  const after = await everything(other, "again");
  expect(changedFields(before, after)).toEqual(expect.arrayContaining(ALL_FIELDS.slice(1)));
  expect(after).toEqual(await truth("again"));
  expect(
    await other.query(
      `{ dataset(name: "again") { version } node(id: "${dataset.user.id}") { id } }`,
    ),
  ).toEqual({
    dataset: { version: dataset.version },
    node: null,
  });
});

test.each(["posts", "posts(prepare: true)", "transitionCounts"])(
  "a link to %s that one server gave is served by the other",
  async (content) => {
    const { dataset } = await folkscope.query(
      `{ dataset(name: "site") { export { link: ${content} { url } } } }`,
    );
    const download = async ({ origin }) => (await fetch(origin + dataset.export.link.url)).text();
    const text = await download(other);
    expect(text.split("\n").length).toBeGreaterThan(100);
    expect(text).toBe(await download(folkscope.server));
  },
);

test("a job that one server took is run by the other, and both give its result", async () => {
  const query = `{ dataset(name: "site") { evaluate(recommenders: [{ algorithm: MP_UR }]) { results { metrics(k: 5) { f1 } } } } }`;
  const { startJob } = await other.query(
    "mutation ($query: String!) { startJob(query: $query) { id } }",
    { query },
  );
  const result = { job: { status: "SUCCEEDED", response: { data: await other.query(query) } } };
  for (const server of [other, folkscope.server])
    await eventually(() =>
      server.query(`{ job(id: "${startJob.id}") { status response } }`),
    ).toEqual(result);
});
