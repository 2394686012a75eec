// Requests a second at paper size, and latency during heavy work.
// FOLKSCOPE_POSTGRAPHILE names PostGraphile 4's command, to compare with it.
import assert from "node:assert/strict";
import { requestsPerSecond } from "./serving/load.ts";
import { withPostGraphile } from "./serving/postgraphile.ts";
import { latencyUnderLoad } from "./serving/under-load.ts";
import { DIALECTS, sampleArguments, sampleCursors } from "./serving/workloads.ts";
import { simulatedDataset } from "./support/datasets.ts";
import { post } from "./support/timing.ts";

const WORKLOADS = [
  "lookup",
  "nested list",
  "list by tag and time",
  "list with two tags",
  "deep page",
];
const CLIENTS = [16, 1];
const [WARM_UP_SECONDS, SECONDS] = [3, 3];
const COMPARED_ANSWERS = 50;

export default async function serving(bench) {
  const dataset = await simulatedDataset(bench, "paper");
  const { pool } = bench.database;
  const [{ id }] = (await pool.query("SELECT id FROM datasets WHERE name = $1", [dataset])).rows;
  // Or autovacuum would do it in the middle of one server's turn.
  await pool.query("VACUUM ANALYZE users, tags, resources, posts, assignments");
  const samples = await sampleArguments(bench.database, id);
  const measureAs = (dialect) => (server) => measure(server.origin, dialect(dataset), samples);

  const { result: ours } = await bench.withServer(measureAs(DIALECTS.Folkscope));
  const command = process.env.FOLKSCOPE_POSTGRAPHILE;
  const peer =
    command &&
    (await withPostGraphile(command, bench.database, id, measureAs(DIALECTS.PostGraphile)));
  if (peer) assert.deepEqual(ours.answers, peer.answers, "The two servers answer differently.");

  bench.report(
    "Requests a second, on simulated posts at paper size",
    ours.rates.map(({ query, clients, rate }, index) => ({
      query,
      clients,
      Folkscope: rate,
      ...(peer && { PostGraphile: peer.rates[index].rate, ratio: rate / peer.rates[index].rate }),
    })),
  );

  const documents = DIALECTS.Folkscope(dataset);
  const requests = {
    lookup: [documents.lookup, samples.lookup],
    "nested list": [documents["nested list"], samples["nested list"]],
    BLL_C: [documents.BLL_C, samples.BLL_C],
  };
  const { result } = await bench.withServer((server) =>
    latencyUnderLoad(server, dataset, requests),
  );
  bench.report("Latency while PITF and LDA are evaluated, on the same posts", result);
}

async function measure(origin, documents, samples) {
  const argumentsOf = { ...samples, "deep page": await sampleCursors(origin, documents) };
  const [rates, answers] = [[], []];
  // A server that has just started is still loading its snapshot.
  const firstBody = JSON.stringify({
    query: documents["nested list"],
    variables: samples["nested list"][0],
  });
  await requestsPerSecond(origin, () => firstBody, CLIENTS[0], 2 * WARM_UP_SECONDS);
  for (const query of WORKLOADS) {
    const all = argumentsOf[query];
    let sent = 0;
    const next = () => all[sent++ % all.length];
    const nextBody = () => JSON.stringify({ query: documents[query], variables: next() });
    await requestsPerSecond(origin, nextBody, CLIENTS[0], WARM_UP_SECONDS);
    for (const clients of CLIENTS) {
      const rate = await requestsPerSecond(origin, nextBody, clients, SECONDS);
      rates.push({ query, clients, rate });
    }
    for (const variables of all.slice(0, COMPARED_ANSWERS)) {
      answers.push(comparable(await post(`${origin}/graphql`, documents[query], variables)));
    }
  }
  return { rates, answers };
}

/** Cursors and the spelling of times are each server's own. */
function comparable(data) {
  return JSON.stringify(data.dataset ?? data, (field, value) =>
    field === "endCursor" ? undefined : field === "postedAt" ? Date.parse(value) : value,
  );
}
