import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { text } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { eventually } from "../support/eventually.ts";
import { useFolkscope } from "../support/folkscope.ts";
import { startServer } from "../support/processes.ts";
import { bytesAt, linkTo, manyPosts } from "./download.ts";

const folkscope = useFolkscope();
const sql = (statement) => folkscope.store.database.pool.query(statement);
const STREAMS =
  "FROM pg_stat_activity WHERE datname = current_database() AND query = 'FETCH batches'";
const streams = async () => (await sql(`SELECT ${STREAMS}`)).rowCount;

beforeAll(async () => {
  await folkscope.write("large", manyPosts());
  await folkscope.write('Zoë\'s "notes"', [{ user: "ann", resource: "r", tags: ["a"] }]);
});

/** A response whose first rows have come, and which nobody reads. */
async function opened({ url }, server = folkscope.server) {
  const [response] = await once(http.get(server.origin + url, { agent: false }), "response");
  response.on("error", () => {});
  if (response.statusCode === 200)
    await eventually(() => response.readableLength).toBeGreaterThan(1000);
  return response;
}

const countLines = async (response) => (await text(response)).split("\n").length;

async function withServer(env, work) {
  const server = await startServer({ ...folkscope.env(), ...env });
  await work(server).finally(() => server.stop());
}

test.each([true, false])(
  "a link with prepare: %s works on another server until it expires",
  async (prepare) => {
    const link = await linkTo(
      folkscope,
      'Zoë\'s "notes"',
      `posts(prepare: ${prepare})`,
      "gzip: true",
    );
    expect(link).toMatchObject({
      url: expect.stringMatching(/^\/downloads\/[\w-]{43}$/),
      mediaType: "application/gzip",
    });
    await withServer({}, async (server) => {
      const response = await fetch(server.origin + link.url);
      expect(response.headers.get("content-disposition")).toBe(
        'attachment; filename="Zo_s_notes-posts.csv.gz"',
      );
      expect(link.bytes).toBe(prepare ? (await response.arrayBuffer()).byteLength : null);
      await sql("UPDATE downloads SET expires_at = now() - interval '1 second'");
      await expect(bytesAt({ server }, link)).rejects.toThrow("This link has expired");
      await expect(bytesAt({ server }, { url: "/downloads/%00" })).rejects.toThrow(
        "This link has expired",
      );
    });
  },
);

test("making a link takes a research token, and opening it none", async () => {
  const [reader, researcher] = ["r", "s"].map((letter) => letter.repeat(32));
  await withServer(
    { FOLKSCOPE_READ_TOKENS: reader, FOLKSCOPE_RESEARCH_TOKENS: researcher },
    async (server) => {
      const ask = (token) =>
        server.query(
          `{ dataset(name: "large") { export { users { url } } } }`,
          {},
          { headers: { authorization: `Bearer ${token}` } },
        );
      await expect(ask(reader)).rejects.toMatchObject({ code: "FORBIDDEN" });
      const file = await bytesAt({ server }, (await ask(researcher)).dataset.export.users);
      expect(file.toString()).toMatch(/^user,spammer\nu0,false\n/);
    },
  );
});

test("a download shows one version, whatever is written meanwhile", async () => {
  const link = await linkTo(folkscope, "large", "assignments");
  const response = await opened(link);
  await folkscope.query(`mutation {
    renameTag(dataset: "large", from: "d", to: "e") { id }
    deletePost(dataset: "large", user: "u1499", resource: "r9") }`);
  const rows = (await text(response)).trimEnd().split("\n");
  expect(rows).toHaveLength(1 + 60_000);
  expect(rows.at(-1)).toMatch(/^u1499,r9,d,/);
});

test("a download whose database connection breaks is no whole response", async () => {
  const response = await opened(await linkTo(folkscope, "large", "assignments"));
  await sql(`SELECT pg_terminate_backend(pid) ${STREAMS}`);
  await expect(countLines(response)).rejects.toThrow("aborted");
  await eventually(streams).toBe(0);
});

test("HTTP/1.0, which cannot tell a broken stream from a whole one, gets only prepared files", async () => {
  const answerTo = async (field) => {
    const { url } = await linkTo(folkscope, 'Zoë\'s "notes"', field);
    const { port, host } = new URL(folkscope.server.origin);
    const socket = net.connect(Number(port), "127.0.0.1");
    socket.write(`GET ${url} HTTP/1.0\r\nHost: ${host}\r\n\r\n`);
    return text(socket);
  };
  expect(await answerTo("posts")).toMatch(/^HTTP\/1.1 400 .*Use HTTP\/1.1/s);
  expect(await answerTo("posts(prepare: true)")).toMatch(/^HTTP\/1.1 200 .*content-length: \d+/s);
});

test("clients that read nothing leave the pool to others, and those that vanish free their place", async () => {
  const link = await linkTo(folkscope, "large", "assignments");
  const responses = [];
  for (let client = 0; client < 9; client++) responses.push(await opened(link));
  expect(responses.map(({ statusCode }) => statusCode)).toEqual([...Array(8).fill(200), 503]);
  expect(await text(responses[8])).toContain("limit of 8 exports at once");
  expect((await folkscope.query(`{ dataset(name: "large") { name } }`)).dataset.name).toBe("large");

  for (const response of responses) response.destroy();
  await eventually(streams).toBe(0);
  const again = await opened(link);
  expect(again.statusCode).toBe(200);
  again.destroy();
  await eventually(streams).toBe(0);
});

test("a client that stalls is cut off", async () => {
  await withServer({ FOLKSCOPE_DOWNLOAD_STALL_SECONDS: "1" }, async (server) => {
    const response = await opened(await linkTo(folkscope, "large", "assignments"), server);
    await eventually(streams).toBe(0);
    await expect(countLines(response)).rejects.toThrow("aborted");
  });
});

test("a job prepares a file, and its stored result has the link", async () => {
  const { startJob } = await folkscope.query(
    "mutation ($query: String!) { startJob(query: $query) { id } }",
    {
      query: `{ dataset(name: "large") { export { users(prepare: true) { url } } } }`,
    },
  );
  const job = async () =>
    (await folkscope.query(`{ job(id: "${startJob.id}") { status response } }`)).job;
  await eventually(job).toMatchObject({ status: "SUCCEEDED" });
  const file = await bytesAt(folkscope, (await job()).response.data.dataset.export.users);
  expect(file.toString().trimEnd().split("\n")).toHaveLength(1 + 1500);
});
