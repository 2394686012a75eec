// How long another client waits while the costliest requests that we can think of run, one at a time.
import { readFileSync } from "node:fs";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { TOKENS, WITH_TOKENS } from "../test/support/tokens.ts";
import { costlyRequests } from "./serving/costly-requests.ts";
import { DIALECTS, sampleArguments } from "./serving/workloads.ts";
import { simulatedDataset } from "./support/datasets.ts";
import { post, timed } from "./support/timing.ts";

const TIME_LIMIT_SECONDS = 5;
const USUAL = ["lookup", "nested list", "BLL_C"];

export default async function crowding(bench) {
  const dataset = await simulatedDataset(bench, "paper");
  const { rows } = await bench.database.pool.query("SELECT id FROM datasets WHERE name = $1", [
    dataset,
  ]);
  const [documents, samples] = [
    DIALECTS.Folkscope(dataset),
    await sampleArguments(bench.database, rows[0].id),
  ];
  const only = new RegExp(process.env.FOLKSCOPE_BENCH_ONLY ?? "");

  const measure = async (server) => {
    let sent = 0;
    const usual = (name) =>
      timed(() => post(`${server.origin}/graphql`, documents[name], samples[name][sent++ % 1000]));
    await addCrowdedPost(server);
    for (let run = 0; run < 20; run++) for (const name of USUAL) await usual(name);

    const results = [];
    for (const [request, body] of Object.entries(costlyRequests(dataset)).filter(([name]) =>
      only.test(name),
    )) {
      let [slowest, megabytes, isRunning] = [0, 0, true];
      const costly = timed(() => send(server.origin, body)).finally(() => (isRunning = false));
      while (isRunning) {
        for (const name of USUAL) slowest = Math.max(slowest, (await usual(name)).seconds);
        megabytes = Math.max(megabytes, residentMegabytes(server.child.pid));
        await sleep(10);
      }
      const { seconds, result } = await costly;
      results.push({
        request,
        outcome: result,
        seconds,
        "other's slowest (ms)": 1000 * slowest,
        "server (MB)": megabytes,
      });
    }
    return results;
  };
  const { result } = await bench.withServer(measure, WITH_TOKENS, [
    "--time-limit",
    String(TIME_LIMIT_SECONDS),
  ]);
  bench.report(
    "One costly request beside another client, on simulated posts at paper size",
    result,
  );
}

async function addCrowdedPost(server) {
  const post = {
    user: "ann",
    resource: "r",
    tags: Array.from({ length: 1000 }, (_, tag) => `t${tag}`),
  };
  await server.request(`mutation { createDataset(name: "crowded") { name } }`);
  await server.query(
    `mutation ($post: PostInput!) { savePost(dataset: "crowded", post: $post) { id } }`,
    { post },
  );
}

/** Reads the answer without parsing it, which would hold up the other client here. */
function send(origin, body) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${TOKENS.READ}` };
  return new Promise((resolve, reject) => {
    const request = http.request(`${origin}/graphql`, { method: "POST", headers }, (response) => {
      let [start, bytes] = ["", 0];
      response.on("data", (chunk) => {
        start ||= chunk.toString("utf8", 0, 300);
        bytes += chunk.length;
      });
      response.on("end", () =>
        resolve(
          /^\{"errors":\[\{"message":"(.{0,50})/.exec(start)?.[1] ??
            `${(bytes / 1e6).toFixed(1)} MB`,
        ),
      );
    });
    request.on("error", reject).end(body);
  });
}

function residentMegabytes(processId) {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${processId}/status`, "utf8"))[1]) / 1024;
}
