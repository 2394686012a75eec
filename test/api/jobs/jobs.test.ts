import { createClient } from "graphql-sse";
import { afterAll, beforeAll, expect, test } from "vitest";
import { breakableLink } from "../../support/breakable-link.ts";
import { eventually } from "../../support/eventually.ts";
import { useDatabase } from "../../support/database.ts";
import { AS_OWNER, startServer } from "../../support/processes.ts";
import * as workers from "../../support/workers.ts";

const store = useDatabase();
let server;
beforeAll(
  async () => void (server = await startServer({ DATABASE_URL: store.url }, ["--no-jobs"])),
);
afterAll(() => server.stop());

const START =
  "mutation ($query: String!, $variables: JSON) { startJob(query: $query, variables: $variables) { id } }";
const start = async (query, variables) =>
  (await server.query(START, { query, variables })).startJob.id;
const read = async (id) =>
  (await server.query("query ($id: ID!) { job(id: $id) { status response } }", { id })).job;
const statusOf = (id) => async () => (await read(id)).status;
const cancel = (id) =>
  server.query("mutation ($id: ID!) { cancelJob(id: $id) { status } }", { id });

const startWorker = () => workers.startWorker({ DATABASE_URL: store.url });

/** An import that waits, as long work would, until the returned function lets it go on. */
async function startHeldImport(dataset) {
  const blocker = await store.database.pool.connect();
  await blocker.query("BEGIN; LOCK datasets IN SHARE MODE");
  const id = await start(
    `mutation { importFiles(dataset: "${dataset}", files: [{ name: "p.csv", text: "user,resource,tag,time\\nann,r,t,2015-05-18" }]) { stored { newPosts } } }`,
  );
  return { id, release: () => blocker.query("COMMIT").finally(() => blocker.release()) };
}

async function waitingForLock() {
  const waiting =
    "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'";
  return (await store.database.pool.query(waiting)).rowCount;
}

const IMPORTED = {
  status: "SUCCEEDED",
  response: { data: { importFiles: { stored: { newPosts: 1 } } } },
};

test("a job waits for a worker, is followed by subscription, and keeps its result", async () => {
  const id = await start("query ($name: String!) { dataset(name: $name) { name } }", {
    name: "none",
  });
  const client = createClient({ url: `${server.origin}/graphql/stream`, headers: AS_OWNER });
  const seen = [];
  for await (const { data } of client.iterate({
    query: `subscription { job(id: "${id}") { status } }`,
  })) {
    if (seen.push(data.job.status) === 1) startWorker();
  }
  expect([seen[0], seen.at(-1)]).toEqual(["QUEUED", "SUCCEEDED"]);
  expect(await read(id)).toEqual({ status: "SUCCEEDED", response: { data: { dataset: null } } });
});

test("a job that fails keeps the error", async () => {
  startWorker();
  const id = await start(
    `mutation { importFiles(dataset: "d", files: [{ name: "p.csv", text: "" }]) { simulated } }`,
  );
  await eventually(statusOf(id)).toBe("FAILED");
  expect((await read(id)).response.errors[0].message).toContain("p.csv");
});

test("a cancelled import leaves nothing", async () => {
  const stop = startWorker();
  const { id, release } = await startHeldImport("cancelled");
  await eventually(statusOf(id)).toBe("RUNNING");
  await eventually(waitingForLock).toBe(1);
  expect(await cancel(id)).toEqual({ cancelJob: { status: "CANCELLED" } });
  await eventually(waitingForLock).toBe(0);
  await release();
  await stop("SIGTERM");
  expect((await read(id)).status).toBe("CANCELLED");
  expect(await server.query(`{ dataset(name: "cancelled") { name } }`)).toEqual({ dataset: null });
});

test("a killed worker's job is run by another", async () => {
  const stop = startWorker();
  const { id, release } = await startHeldImport("resumed");
  await eventually(statusOf(id)).toBe("RUNNING");
  await stop("SIGKILL");
  await release();
  await workers.skipSilence(store.database.pool);
  startWorker();
  await eventually(() => read(id)).toEqual(IMPORTED);
});

test("a worker whose database goes away in the middle of a job outlives that, and does the job", async () => {
  const link = await breakableLink(store.url);
  workers.startWorker({ DATABASE_URL: link.url });
  const { id, release } = await startHeldImport("cut off");
  await eventually(waitingForLock).toBe(1);
  link.cut();
  await release();
  await eventually(() => link.refusals).toBeGreaterThan(5);
  link.mend();
  await workers.skipSilence(store.database.pool);
  await eventually(() => read(id)).toEqual(IMPORTED);
});

test("a job's operation is checked before it is queued", async () => {
  await expect(start("{ datasets { nmae } }")).rejects.toThrow('Did you mean "name"?');
  await expect(start(`{ jobs(first: 20000) { id } }`)).rejects.toThrow("page size of 20000");
  await expect(
    start("query A { datasets { name } } query B { datasets { name } }"),
  ).rejects.toThrow("exactly one");
});

test("the queue has a limit", async () => {
  for (let job = 0; job < 100; job++) await start("{ datasets { name } }");
  await expect(start("{ datasets { name } }")).rejects.toThrow(
    "queued jobs is past the limit of 100",
  );
});

test("a finished job no longer holds its operation, which may have been a file", async () => {
  const { rows } = await store.database.pool.query(
    "SELECT operation FROM jobs WHERE finished_at IS NOT NULL",
  );
  expect(rows).toEqual(Array.from({ length: 5 }, () => ({ operation: null })));
});
