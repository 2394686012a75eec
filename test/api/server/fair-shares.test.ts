import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { breakableLink } from "../../support/breakable-link.ts";
import { isPresent } from "../../support/is-present.ts";
import { eventually } from "../../support/eventually.ts";
import { useFolkscope } from "../../support/folkscope.ts";
import { WAITING } from "../../support/interrupt.ts";
import { startServer } from "../../support/processes.ts";
import { holding, TOKENS, WITH_TOKENS } from "../../support/tokens.ts";

const folkscope = useFolkscope(WITH_TOKENS);
const counts = Array.from(
  { length: 20 },
  (_, n) => `a${n}: posts(filter: { tagCount: { min: ${n} } }) { totalCount }`,
);
const GREEDY = `{ dataset(name: "slow") { ${counts.join(" ")} } }`;
const waiting = async () =>
  (await folkscope.store.database.pool.query(`SELECT ${WAITING}`)).rowCount;

beforeAll(async () => {
  for (const name of ["slow", "other"])
    await folkscope.write(name, [{ user: "ann", resource: "r", tags: ["a"], time: 1 }]);
});

/** Makes every statement on the posts of "slow" last until the returned function is called. */
async function holdSlowPosts() {
  const holder = await folkscope.store.database.pool.connect();
  const { rows } = await holder.query("SELECT id FROM datasets WHERE name = 'slow'");
  await holder.query(`BEGIN; LOCK posts_${rows[0].id}`);
  onTestFinished(() => holder.release(true));
  return () => holder.query("COMMIT");
}

async function serverWith(settings, args = []) {
  const server = await startServer({ ...folkscope.env(), ...settings }, ["--no-jobs", ...args]);
  onTestFinished(() => server.stop());
  return server;
}

test("slow statements take three connections for a request and six for a client, and others are served", async () => {
  const release = await holdSlowPosts();
  const ask = () => folkscope.query(GREEDY, {}, holding(TOKENS.READ));
  const asked = [ask()];
  await eventually(waiting).toBe(3);
  asked.push(...Array.from({ length: 20 }, ask));
  await eventually(waiting).toBe(6);

  expect((await fetch(`${folkscope.server.origin}/ready`)).status).toBe(200);
  const other = `{ dataset(name: "other") { posts { nodes { tags { name } } } recommendTags(user: "ann", recommender: { algorithm: MP }) { tag { name } } } }`;
  expect((await folkscope.query(other, {}, holding(TOKENS.WRITE))).dataset).toEqual({
    posts: { nodes: [{ tags: [{ name: "a" }] }] },
    recommendTags: [{ tag: { name: "a" } }],
  });
  expect(await waiting()).toBe(6);
  await release();
  for (const { dataset } of await Promise.all(asked)) expect(dataset.a1.totalCount).toBe(1);
});

test("a reading token's query ends at the time limit with its statements, and a researcher's goes on", async () => {
  const server = await serverWith({}, ["--time-limit", "1"]);
  const release = await holdSlowPosts();
  const research = server.query(GREEDY, {}, holding(TOKENS.RESEARCH));
  await expect(server.query(GREEDY, {}, holding(TOKENS.READ))).rejects.toThrow(
    "time in seconds is past the limit of 1",
  );
  await eventually(waiting).toBe(3);
  await release();
  expect((await research).dataset.a2.totalCount).toBe(0);
});

test("the statements of a query that has failed elsewhere do not go on", async () => {
  await holdSlowPosts();
  const failing = `{ dataset(name: "slow") { ${counts[0]} recommendTags(recommender: { algorithm: MP, beta: 9 }) { score } } }`;
  await expect(folkscope.query(failing)).rejects.toHaveProperty("code", "BAD_USER_INPUT");
  await eventually(waiting).toBe(0);
});

test.runIf(isPresent(!spawnSync("pgbouncer", ["--version"]).error, "PgBouncer"))(
  "behind PgBouncer in session mode, a statement stops when its client leaves",
  async () => {
    // PgBouncer does not run as root, and so has to reach PostgreSQL over TCP.
    const { username, port, pathname } = new URL((await breakableLink(folkscope.store.url)).url);
    const folder = mkdtempSync(join(tmpdir(), "folkscope-pooler-"));
    chmodSync(folder, 0o777);
    writeFileSync(
      join(folder, "pgbouncer.ini"),
      `[databases]\npooled = host=127.0.0.1 port=${port} dbname=${pathname.slice(1)} user=${username}
[pgbouncer]\nunix_socket_dir = ${folder}\nauth_type = any\npool_mode = session\n`,
    );
    const user = process.getuid() === 0 ? ["--user", "nobody"] : [];
    const pooler = spawn("pgbouncer", [...user, join(folder, "pgbouncer.ini")]);
    onTestFinished(async () => {
      pooler.kill("SIGQUIT");
      await once(pooler, "close");
      rmSync(folder, { recursive: true });
    });
    await new Promise((up) =>
      pooler.stderr.on("data", (line) => line.includes("process up") && up()),
    );
    const server = await serverWith({
      DATABASE_URL: `postgresql://${username}@/pooled?host=${folder}&port=6432`,
    });

    await holdSlowPosts();
    const client = new AbortController();
    const request = server.request(GREEDY, {}, { signal: client.signal }).catch(() => {});
    await eventually(waiting).toBe(3);
    client.abort();
    await request;
    await eventually(waiting).toBe(0);
  },
);
