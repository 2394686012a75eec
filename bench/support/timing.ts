import http from "node:http";
import { json } from "node:stream/consumers";

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { seconds: (performance.now() - start) / 1000, result };
}

const agent = new http.Agent({ keepAlive: true });

/** A lighter client than `fetch`, with no time limit, so that its own cost hides less. */
export function post(url, query, variables = {}) {
  return new Promise((resolve, reject) => {
    const options = { method: "POST", agent, headers: { "content-type": "application/json" } };
    const request = http.request(url, options, (response) => {
      json(response).then(
        ({ data, errors }) => (errors ? reject(new Error(errors[0].message)) : resolve(data)),
        reject,
      );
    });
    request.on("error", reject).end(JSON.stringify({ query, variables }));
  });
}

/** Milliseconds of `send(index)`, one at a time, after as many warm-up calls with other indexes. */
export async function latency(send, { count = 500, maxSeconds = 5 } = {}) {
  const measure = async (first) => {
    const times = [];
    const end = performance.now() + (maxSeconds * 1000) / 2;
    while (times.length < count && (times.length < 5 || performance.now() < end)) {
      times.push((await timed(() => send(first + times.length))).seconds * 1000);
    }
    return times.sort((a, b) => a - b);
  };
  await measure(count);
  const times = await measure(0);
  const quantile = (share) => times[Math.ceil(share * times.length) - 1];
  return { p50: quantile(0.5), p95: quantile(0.95), requests: times.length };
}
