import { createHash } from "node:crypto";
import http from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { eventually } from "../../support/eventually.ts";
import { useFolkscope } from "../../support/folkscope.ts";
import { AS_OWNER, startServer } from "../../support/processes.ts";

const folkscope = useFolkscope();
const QUERY = "{ datasets { name } }";

/** Unlike `fetch`, this can send any Host header. */
function send(server, headers, body = JSON.stringify({ query: QUERY })) {
  return new Promise((resolve, reject) => {
    const options = {
      method: "POST",
      headers: { "content-type": "application/json", ...AS_OWNER, ...headers },
    };
    const request = http.request(`${server.origin}/graphql`, options, (response) => {
      json(response).then(
        (answer) => resolve({ status: response.statusCode, headers: response.headers, ...answer }),
        reject,
      );
    });
    request.on("error", reject).end(body);
  });
}

async function serverWith(args, settings = {}) {
  const server = await startServer({ ...folkscope.env(), ...settings }, args);
  onTestFinished(() => server.stop());
  return server;
}

test("it listens on loopback", () => {
  expect(folkscope.server.origin).toMatch(/^http:\/\/127\.0\.0\.1:/);
});

test.each([
  ["--allow-host", "tags.example.org:8443", "is not a host name"],
  ["--trust-proxy", "proxy.example.org", "is not an address"],
])("%s %s, which no request could match, is refused at the start", async (option, value, hint) => {
  const { status, stderr } = await folkscope.run(["serve", "--port", "0", option, value]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(hint)]);
});

test.each([
  [{ host: "elsewhere.example" }, "--allow-host"],
  [{ origin: "https://elsewhere.example" }, "--allow-origin"],
  [{ origin: "null" }, "--allow-origin"],
  [{ host: "elsewhere.example", "x-forwarded-host": "localhost" }, "--allow-host"],
])("a request with %o is forbidden", async (headers, hint) => {
  expect(await send(folkscope.server, headers)).toMatchObject({
    status: 403,
    errors: [{ message: expect.stringContaining(hint), extensions: { code: "FORBIDDEN" } }],
  });
});

test("its own pages may call it, and a form or an image on another site may not", async () => {
  const { origin } = folkscope.server;
  expect((await send(folkscope.server, { origin })).data).toEqual({ datasets: [] });
  expect((await send(folkscope.server, { "content-type": "text/plain" })).status).toBe(400);
  expect((await folkscope.server.fetch(`/graphql?query=${encodeURIComponent(QUERY)}`)).status).toBe(
    400,
  );
});

test("the owner can allow a front-end's origin, and limit the rate", async () => {
  const origin = "http://localhost:5173";
  const reader = { authorization: `Bearer ${"r".repeat(16)}` };
  const server = await serverWith(["--allow-origin", origin, "--rate-limit", "2"], {
    FOLKSCOPE_READ_TOKENS: "r".repeat(16),
  });
  expect((await send(server, { ...reader, origin })).headers["access-control-allow-origin"]).toBe(
    origin,
  );
  await send(server, reader);
  expect(await send(server, reader)).toMatchObject({
    status: 429,
    errors: [
      { message: expect.stringContaining("limit of 2"), extensions: { code: "LIMIT_EXCEEDED" } },
    ],
  });
});

test("a query can be sent by its hash once the server has seen it", async () => {
  const query = "query Persisted { datasets { name } }";
  const extensions = {
    persistedQuery: { version: 1, sha256Hash: createHash("sha256").update(query).digest("hex") },
  };
  const byHash = () => send(folkscope.server, {}, JSON.stringify({ extensions }));
  expect((await byHash()).errors[0].extensions.code).toBe("PERSISTED_QUERY_NOT_FOUND");
  await send(folkscope.server, {}, JSON.stringify({ query, extensions }));
  expect((await byHash()).data).toEqual({ datasets: [] });
});

test("a fault reaches the log as JSON, and the client gets neither SQL nor a stack", async () => {
  const { pool } = folkscope.store.database;
  await pool.query("ALTER TABLE datasets RENAME TO moved");
  onTestFinished(() => pool.query("ALTER TABLE moved RENAME TO datasets"));
  // Often enough for the operation to be compiled, which is another path for errors.
  for (let run = 0; run < 10; run++) {
    expect((await folkscope.request(`{ dataset(name: "a") { name } }`)).errors).toEqual([
      {
        message: "Folkscope failed unexpectedly. Its log has the details.",
        locations: [{ line: 1, column: 3 }],
        path: ["dataset"],
        extensions: { code: "INTERNAL_SERVER_ERROR" },
      },
    ]);
  }
  const log = () =>
    folkscope.server.output.stderr
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  await eventually(log).toContainEqual(
    expect.objectContaining({ level: 50, msg: 'relation "datasets" does not exist' }),
  );
});

test("a subscription is sent on to its own address, which asks for no Accept header", async () => {
  const query = `subscription { job(id: "none") { id } }`;
  await expect(folkscope.query(query)).rejects.toThrow("/graphql/stream");
  expect((await folkscope.run(["query", query])).stderr).toContain("/graphql/stream");
  const stream = (body) =>
    folkscope.server.fetch("/graphql/stream", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
  expect(await (await stream({ query })).text()).toMatch(/event: next\n.*There is no job/);
  expect((await stream(null)).status).toBe(400);
});

test("health, readiness and metrics are served", async () => {
  const get = (path) => folkscope.server.fetch(path);
  for (const path of ["/health", "/ready"])
    expect(await (await get(path)).json()).toEqual({ status: "ok" });
  expect(await (await get("/metrics")).text()).toContain(
    'folkscope_http_request_duration_seconds_count{route="/ready",status="200"} 1',
  );
});

test("a request that is under way is answered before the server stops", async () => {
  const server = await serverWith([]);
  const blocker = await folkscope.store.database.pool.connect();
  await blocker.query("BEGIN; LOCK datasets");
  const answer = server.query(`{ dataset(name: "a") { name } }`);
  await eventually(
    async () =>
      (
        await blocker.query(
          "SELECT FROM pg_locks WHERE NOT granted AND relation = 'datasets'::regclass",
        )
      ).rowCount,
  ).toBe(1);
  const stopped = server.stop();
  await eventually(() => server.output.stderr).toContain('"stopping"');
  await blocker.query("COMMIT").finally(() => blocker.release());
  expect(await answer).toEqual({ dataset: null });
  expect(await stopped).toBe(0);
});
