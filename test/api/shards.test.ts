import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { useDatabase } from "../support/database.ts";
import { eventually } from "../support/eventually.ts";
import { runFolkscope, startServer } from "../support/processes.ts";
import { skipSilence, startWorker } from "../support/workers.ts";

const store = useDatabase();
const sql = async (text) => (await store.database.pool.query(text)).rows;
const run = (line) => runFolkscope(line.split(" "), { DATABASE_URL: store.url });
const worker = (name, threads = "1") =>
  startWorker({
    DATABASE_URL: `${store.url}&options=-c%20test.worker%3D${name}`,
    FOLKSCOPE_THREADS: threads,
  });

let server;
beforeAll(async () => {
  const folder = join(mkdtempSync(join(tmpdir(), "folkscope-shards-")), "files");
  await run(`simulate ${folder} --transitions 3000`);
  await run(`import demo ${folder}`);
  rmSync(join(folder, ".."), { recursive: true });
  server = await startServer({ DATABASE_URL: store.url }, ["--no-jobs"]);
  // Records who ends which shard. From the number in `gate` on, that waits for the test.
  await sql(`
    CREATE TABLE ended (shard text, status text, worker text);
    CREATE TABLE gate AS SELECT 0 AS after;
    CREATE FUNCTION note_end() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF (SELECT count(*) FROM ended) >= (SELECT after FROM gate) THEN
        PERFORM pg_advisory_xact_lock_shared(1);
      END IF;
      INSERT INTO ended VALUES (NEW.name, NEW.status, current_setting('test.worker'));
      RETURN NEW;
    END $$;
    CREATE TRIGGER note_end BEFORE UPDATE OF finished_at ON jobs FOR EACH ROW
      WHEN (NEW.parent_id IS NOT NULL AND NEW.finished_at IS NOT NULL) EXECUTE FUNCTION note_end()`);
});
afterAll(() => server.stop());
beforeEach(() => sql("TRUNCATE ended"));

const AT_GATE =
  "FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'";

async function closeGate(after = 0) {
  const keeper = await store.database.pool.connect();
  await keeper.query(`UPDATE gate SET after = ${after}; SELECT pg_advisory_lock(1)`);
  const open = () => keeper.query("SELECT pg_advisory_unlock_all()");
  onTestFinished(() => keeper.release(true));
  return {
    open,
    holds: (count) => eventually(() => sql(`SELECT ${AT_GATE}`)).toHaveLength(count),
    /** A killed process's last statement would otherwise still take effect. */
    dropWaiting: () => sql(`SELECT pg_terminate_backend(pid, 5000) ${AT_GATE}`),
  };
}

const EVALUATION = `{ dataset(name: "demo") { evaluate(
  recommenders: [{ algorithm: BLL_C }, { algorithm: CF }, { algorithm: PITF, epochs: 2 },
    { algorithm: THREE_L, topics: 12, sweeps: 5 }, { algorithm: THREE_LT_MPR, topics: 12, sweeps: 5 }]
  protocol: { split: PER_USER_SHARE, testShare: 0.5 }
  search: { grid: [{ setting: "beta", values: [0.2, 0.8] }] }
) { testPosts manifest table(of: SEARCH) } } }`;

const COMPARISON = `{ dataset(name: "demo") {
  trailReport(input: { analyses: [STABILITY, MIXTURE], subsets: [OVERALL, INSIDE, OUTSIDE] }) { files { name content } }
} }`;

async function start(query) {
  const START = "mutation ($query: String!) { startJob(query: $query) { id } }";
  const { id } = (await server.query(START, { query })).startJob;
  const read = async () => (await server.query(`{ job(id: "${id}") { status response } }`)).job;
  return {
    cancel: () => server.query(`mutation { cancelJob(id: "${id}") { id } }`),
    async response() {
      await eventually(async () => (await read()).response).not.toBeNull();
      return (await read()).response;
    },
  };
}

const shardsLeft = () => sql("SELECT FROM jobs WHERE parent_id IS NOT NULL");
const ended = (columns) => sql(`SELECT DISTINCT ${columns} FROM ended ORDER BY 1`);

test.each([
  ["an evaluation with a search", EVALUATION, ["rank"]],
  ["a comparison", COMPARISON, ["mixture", "ranking"]],
])("%s is shared by three workers, and equals the direct answer", async (_, query, kinds) => {
  const gate = await closeGate();
  const job = await start(query);
  for (const name of ["a", "b", "c"]) worker(name);
  await gate.holds(3);
  expect(
    (await server.query("{ jobs { status } }")).jobs.map(({ status }) => status),
  ).not.toContain("QUEUED");
  await gate.open();
  expect(await job.response()).toEqual(await server.request(query));
  expect(await ended("worker, status")).toEqual(
    ["a", "b", "c"].map((name) => ({ worker: name, status: "SUCCEEDED" })),
  );
  expect((await ended("split_part(shard, ' ', 1) AS kind")).map(({ kind }) => kind)).toEqual(kinds);
  await eventually(shardsLeft).toEqual([]);
});

test.each([0, 9])(
  "a worker killed after %i shards is followed by one that does only the rest",
  async (done) => {
    const gate = await closeGate(done);
    const job = await start(EVALUATION);
    const stop = worker("killed");
    await gate.holds(1);
    await stop("SIGKILL");
    await gate.dropWaiting();
    await gate.open();
    await skipSilence(store.database.pool);
    worker("next");
    expect(await job.response()).toEqual(await server.request(EVALUATION));
    expect(await sql("SELECT FROM ended WHERE worker = 'killed'")).toHaveLength(done);
    expect(await sql("SELECT shard FROM ended GROUP BY shard HAVING count(*) > 1")).toEqual([]);
  },
);

test("a job whose data set is written to meanwhile answers for the version that it began with", async () => {
  const before = await server.request(EVALUATION);
  const gate = await closeGate();
  const job = await start(EVALUATION);
  worker("first");
  await gate.holds(1);
  await server.query(
    `mutation { savePost(dataset: "demo", post: { user: "sim-user-1", resource: "new", tags: ["new"] }) { id } }`,
  );
  worker("late");
  await gate.holds(2);
  await gate.open();
  expect(await job.response()).toEqual(before);
  expect(await server.request(EVALUATION)).not.toEqual(before);
  expect(await ended("worker, status")).toEqual([
    { worker: "first", status: "SUCCEEDED" },
    { worker: "late", status: "FAILED" },
  ]);
});

test("an error in a shard reaches the client as it does without shards", async () => {
  const query = `{ dataset(name: "demo") {
    compareHypotheses(hypotheses: ["page", "user"], where: { visitors: ["sim-user-1"] }) { stability { visitors } } } }`;
  worker("only");
  const { errors } = await (await start(query)).response();
  expect(errors).toEqual((await server.request(query)).errors);
  expect(errors[0].message).toContain("needs at least two visitors");
  expect(await ended("status")).toEqual([{ status: "FAILED" }]);
});

test("cancelling a job deletes its shards, and a job that shared its work still finishes", async () => {
  const gate = await closeGate();
  const job = await start(EVALUATION);
  worker("only", "2");
  await gate.holds(2);
  expect((await shardsLeft()).length).toBeGreaterThan(2);
  const other = await start(EVALUATION);
  const searching = "SELECT FROM jobs WHERE step = 'Searching settings' AND finished_at IS NULL";
  await eventually(() => sql(searching)).toHaveLength(2);
  await job.cancel();
  await gate.open();
  expect(await other.response()).toEqual(await server.request(EVALUATION));
  await eventually(shardsLeft).toEqual([]);
});

test("folkscope evaluate and folkscope trails print the same with --queue", async () => {
  worker("only");
  for (const line of [
    "evaluate demo BLL_C CF --format csv",
    "trails demo folk user*tfidf --subset inside --mixture",
  ]) {
    await sql("TRUNCATE ended");
    const [queued, direct] = await Promise.all([run(`${line} --queue`), run(line)]);
    expect(queued).toMatchObject({ status: 0, stdout: direct.stdout });
    expect(await ended("status")).toEqual([{ status: "SUCCEEDED" }]);
  }
});
