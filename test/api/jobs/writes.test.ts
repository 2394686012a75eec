import { readFileSync } from "node:fs";
import { buildSchema } from "graphql";
import pg from "pg";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { onDatabase, useDatabase } from "../../support/database.ts";
import { eventually } from "../../support/eventually.ts";
import { useFolkscope } from "../../support/folkscope.ts";
import { digestsOf, WAITING } from "../../support/interrupt.ts";
import { startServer } from "../../support/processes.ts";
import { skipSilence, startWorker } from "../../support/workers.ts";
import { SAMPLE_MUTATIONS, SAMPLE_SET_UP } from "../sample-mutations.ts";

const folkscope = useFolkscope();
const sql = (text, values) => folkscope.store.database.pool.query(text, values);

const START = "mutation ($query: String!) { startJob(query: $query) { id } }";
const start = async (server, query) => (await server.query(START, { query })).startJob.id;
const read = async (server, id) =>
  (await server.query("query ($id: ID!) { job(id: $id) { status stored response } }", { id })).job;

async function ending(server, id) {
  await eventually(async () => (await read(server, id)).status).not.toMatch(/QUEUED|RUNNING/);
  return read(server, id);
}

beforeAll(() => folkscope.query(SAMPLE_SET_UP));

/** These store only what any number of runs store alike: a model, and a job's end. */
const REPEATABLE = ["trainRecommender", "cancelJob"];

test("there is a sample of every mutation", () => {
  const fields = buildSchema(readFileSync("schema.graphql", "utf8")).getMutationType().getFields();
  expect(Object.keys(SAMPLE_MUTATIONS).sort()).toEqual(Object.keys(fields).sort());
});

test.each(Object.entries(SAMPLE_MUTATIONS).filter(([name]) => !REPEATABLE.includes(name)))(
  "a job's %s commits together with its record, and does not run again",
  async (name, field) => {
    const { server, store } = folkscope;
    const query = `mutation { ${field} }`;
    const contents = async () => [
      await digestsOf(store.url),
      (await sql("SELECT FROM jobs WHERE name = 'datasets'")).rowCount,
    ];

    const before = await contents();
    await sql("ALTER TABLE jobs ADD CONSTRAINT no_record CHECK (stored = '{}') NOT VALID");
    const refused = await ending(server, await start(server, query)).finally(() =>
      sql("ALTER TABLE jobs DROP CONSTRAINT no_record"),
    );
    expect([refused.status, refused.stored, await contents()]).toEqual(["FAILED", [], before]);

    const id = await start(server, query);
    expect(await ending(server, id)).toEqual({
      status: "SUCCEEDED",
      stored: [name],
      response: { data: { [name]: expect.anything() } },
    });
    const after = await contents();
    expect(after).not.toEqual(before);

    // The job as a process leaves it that was stopped just after the commit.
    await sql(
      `WITH job AS (UPDATE jobs SET status = 'QUEUED', finished_at = NULL, answers = '{}', operation = $2 WHERE id = $1)
       SELECT graphile_worker.add_job('operation', json_build_object('id', $1::uuid))`,
      [id, JSON.stringify({ query, variables: {} })],
    );
    expect(await ending(server, id)).toMatchObject({
      status: "SUCCEEDED",
      response: { data: { [name]: null }, errors: [{ extensions: { code: "ANSWER_LOST" } }] },
    });
    expect(await contents()).toEqual(after);
  },
);

const other = useDatabase();
let front;
beforeAll(async () => {
  front = await startServer({ DATABASE_URL: other.url }, ["--no-jobs"]);
  return () => front.stop();
});

/** A job that has stored two fields, and waits in its third until it is released. */
async function heldJob(dataset) {
  await front.query(`mutation { createDataset(name: "${dataset}") { name } }`);
  const stop = startWorker({ DATABASE_URL: other.url });
  const blocker = new pg.Client(other.url);
  await blocker.connect();
  onTestFinished(() => blocker.end());
  await blocker.query("BEGIN; LOCK studies IN SHARE MODE");
  const id = await start(
    front,
    `mutation {
      recordRequests(dataset: "${dataset}", requests: [{ user: "bob", target: "/tag/a" }])
      savePost(dataset: "${dataset}", post: { user: "ann", resource: "r", tags: ["a"] }) { user { name } }
      createStudy(dataset: "other ${dataset}", name: "s", arms: [
        { name: "a", recommender: { algorithm: MP } }, { name: "b", recommender: { algorithm: MP_U } }]) { name } }`,
  );
  await eventually(() => onDatabase(other.url, `SELECT ${WAITING}`)).toHaveLength(1);
  return { id, stop, release: () => blocker.query("COMMIT") };
}

test.each(["SIGTERM", "SIGKILL"])(
  "after %s a job goes on from its last write, and an erased user stays erased",
  async (signal) => {
    await front.query(`mutation { createDataset(name: "other ${signal}") { name } }`);
    const { id, stop, release } = await heldJob(signal);
    await front.query(`mutation { eraseUser(dataset: "${signal}", user: "ann") { posts } }`);
    const stopped = stop(signal);
    if (signal === "SIGKILL") await stopped;
    else await eventually(() => onDatabase(other.url, `SELECT ${WAITING}`)).toEqual([]);
    await Promise.all([stopped, release()]);
    await skipSilence(other.database.pool);
    startWorker({ DATABASE_URL: other.url });

    const job = await ending(front, id);
    expect(job).toMatchObject({
      status: "SUCCEEDED",
      stored: ["recordRequests", "savePost", "createStudy"],
      response: { data: { savePost: null, createStudy: { name: "s" } } },
    });
    expect(
      await front.query(
        `{ dataset(name: "${signal}") { user(name: "ann") { name } requests { totalCount } } }`,
      ),
    ).toEqual({
      dataset: { user: null, requests: { totalCount: 1 } },
    });
  },
);

test("a cancelled job tells what it has stored, and stores nothing more", async () => {
  await front.query(`mutation { createDataset(name: "other cancelled") { name } }`);
  const { id, stop, release } = await heldJob("cancelled");
  await front.query(`mutation { cancelJob(id: "${id}") { id } }`);
  await release();
  await stop("SIGTERM");
  expect(await read(front, id)).toEqual({
    status: "CANCELLED",
    stored: ["recordRequests", "savePost"],
    response: { data: { recordRequests: 1, savePost: { user: { name: "ann" } } } },
  });
  expect(await front.query(`{ dataset(name: "other cancelled") { studies { name } } }`)).toEqual({
    dataset: { studies: [] },
  });
});

test("a job that fails half way keeps the answers of what it has stored", async () => {
  const { server } = folkscope;
  const twice = `mutation { a: createDataset(name: "twice") { name } b: createDataset(name: "twice") { name } c: deleteDataset(name: "twice") }`;
  expect(await ending(server, await start(server, twice))).toMatchObject({
    status: "FAILED",
    stored: ["a"],
    response: {
      data: { a: { name: "twice" } },
      errors: [{ path: ["b"], extensions: { code: "CONFLICT" } }],
    },
  });
});

test("deleting a data set deletes the finished jobs that may hold its data, and no others", async () => {
  const { server } = folkscope;
  await server.query(`mutation { createDataset(name: "doomed") { name } }`);
  const queries = [
    `{ __typename dataset(name: "twice") { name } }`,
    `{ algorithms { name } }`,
    `{ dataset(name: "doomed") { name } }`,
    `{ datasets { name } }`,
  ];
  const ids = await Promise.all(queries.map((query) => start(server, query)));
  await Promise.all(ids.map((id) => ending(server, id)));
  await server.query(`mutation { deleteDataset(name: "doomed") }`);
  expect((await Promise.all(ids.map((id) => read(server, id)))).map(Boolean)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test("an installation in another schema of the database has its own tables and its own queue", async () => {
  await onDatabase(other.url, "CREATE SCHEMA folk");
  const url = `${other.url}&options=${encodeURIComponent("-c search_path=folk,public")}`;
  const neighbour = await startServer({ DATABASE_URL: url });
  onTestFinished(() => neighbour.stop());
  startWorker({ DATABASE_URL: other.url });
  const answers = (server) =>
    Promise.all(
      Array.from(
        { length: 10 },
        async () =>
          (await ending(server, await start(server, "{ datasets { name } }"))).response.data
            .datasets.length > 0,
      ),
    );
  expect(await answers(front)).toEqual(Array(10).fill(true));
  expect(await answers(neighbour)).toEqual(Array(10).fill(false));
});
