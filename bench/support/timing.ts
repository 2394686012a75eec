import http from "node:http";
import { json } from "node:stream/consumers";
import { AS_OWNER } from "../../test/support/processes.ts";

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { seconds: (performance.now() - start) / 1000, result };
}

const agent = new http.Agent({ keepAlive: true });

/** A lighter client than `fetch`, with no time limit, so that its own cost hides less. */
export function post(url, query, variables = {}) {
  return new Promise((resolve, reject) => {
    const options = {
      method: "POST",
      agent,
      headers: { "content-type": "application/json", ...AS_OWNER },
    };
    const request = http.request(url, options, (response) => {
      json(response).then(
        ({ data, errors }) => (errors ? reject(new Error(errors[0].message)) : resolve(data)),
        reject,
      );
    });
    request.on("error", reject).end(JSON.stringify({ query, variables }));
  });
}

/**
 * Milliseconds of `send(index)`, one at a time. Half of the time goes to warming up with other
 * indexes, since both processes need thousands of requests before their code is compiled.
 */
export async function latency(send, { count = 500, least = 5, maxSeconds = 5 } = {}) {
  const halfTime = () => performance.now() + (maxSeconds * 1000) / 2;
  for (let call = 0, end = halfTime(); performance.now() < end; call++)
    await send(count + (call % count));
  const times = [];
  for (
    const end = halfTime();
    times.length < count && (times.length < least || performance.now() < end);
  ) {
    times.push((await timed(() => send(times.length))).seconds * 1000);
  }
  times.sort((a, b) => a - b);
  const quantile = (share) => times[Math.ceil(share * times.length) - 1];
  return { p50: quantile(0.5), p95: quantile(0.95), requests: times.length };
}
