import { setTimeout } from "node:timers/promises";
import { latency } from "../support/timing.ts";

const EVALUATED = ["PITF", "LDA"];
/** For the evaluations to split the posts and start training. */
const HEAD_START_MILLISECONDS = 3000;

/** The latency of each of `requests` on an idle server, and while it evaluates PITF and LDA. */
export async function latencyUnderLoad(server, dataset, requests) {
  let sent = 0;
  const measureAll = async () => {
    const latencies = [];
    for (const [document, samples] of Object.values(requests)) {
      const send = () => server.query(document, samples[sent++ % samples.length]);
      latencies.push(await latency(send, { count: 2000, maxSeconds: 4 }));
    }
    return latencies;
  };
  const idle = await measureAll();
  const controller = new AbortController();
  const evaluations = Promise.all(
    EVALUATED.map((algorithm) => keepEvaluating(server, dataset, algorithm, controller.signal)),
  );
  const measuring = setTimeout(HEAD_START_MILLISECONDS).then(measureAll);
  const [busy] = await Promise.all([measuring.finally(() => controller.abort()), evaluations]);
  return Object.keys(requests).map((request, index) => ({
    request,
    "idle p95 (ms)": idle[index].p95,
    "busy p95 (ms)": busy[index].p95,
    ratio: busy[index].p95 / idle[index].p95,
  }));
}

/** Each with a seed that no earlier run has used, since a stored result would be no work. */
async function keepEvaluating(server, dataset, algorithm, signal) {
  const document = `query ($seed: Int) { dataset(name: "${dataset}") {
    evaluate(recommenders: [{ algorithm: ${algorithm}, seed: $seed }]) { results { seconds } } } }`;
  while (!signal.aborted) {
    const variables = { seed: Date.now() % 2 ** 31 };
    const { errors } = await server.request(document, variables, { signal }).catch((error) => {
      if (signal.aborted) return {};
      throw error;
    });
    if (errors) throw new Error(errors[0].message);
  }
}
