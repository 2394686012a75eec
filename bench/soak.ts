// Mixed load on one server whose cache is too small for its data sets. Any error fails the run.
// FOLKSCOPE_SOAK_MINUTES (10) and FOLKSCOPE_SOAK_CLIENTS (8) change its length and its pressure.
import { setTimeout } from "node:timers/promises";
import { Random } from "../dist/basics/random.js";
import { Client } from "./soak/client.ts";
import { ACTIVITIES } from "./soak/activities.ts";

const MINUTES = Number(process.env.FOLKSCOPE_SOAK_MINUTES ?? 10);
const CLIENTS = Number(process.env.FOLKSCOPE_SOAK_CLIENTS ?? 8);
/** Multiples of the demo's 3,000 posts. With their models and trails they need more than the cache. */
const SCALES = [1, 2, 4, 8];
const CACHE_MEGABYTES = 8;
const SAMPLES_PER_MINUTE = 30;

export default async function soak(bench) {
  const datasets = [];
  for (const scale of SCALES) datasets.push(await simulatedSite(bench, scale));
  const env = { FOLKSCOPE_CACHE_MB: String(CACHE_MEGABYTES) };
  const { result } = await bench.withServer((server) => loadAndWatch(server, datasets), env);
  bench.report(`Soak: ${CLIENTS} clients for ${MINUTES} minutes, with no error`, result.kinds);
  bench.report(`Soak: the server's memory, with a cache of ${CACHE_MEGABYTES} MB`, result.minutes);
}

function simulatedSite(bench, scale) {
  const name = `simulated-soak-${scale}`;
  return bench.dataset(name, async () => {
    const folder = `${bench.folder}/${name}`;
    await bench.command([
      "simulate",
      folder,
      "--scale",
      `${scale}`,
      "--transitions",
      `${3000 * scale}`,
    ]);
    return [folder];
  });
}

async function loadAndWatch(server, datasets) {
  const done = new Map(ACTIVITIES.map((activity) => [activity, { times: 0, seconds: 0 }]));
  const total = () => [...done.values()].reduce((sum, { times }) => sum + times, 0);
  const lots = ACTIVITIES.flatMap((activity) => Array(activity.weight).fill(activity));
  const ending = new AbortController();

  async function keepBusy(client) {
    while (!ending.signal.aborted) {
      const activity = client.pick(lots);
      const start = performance.now();
      await activity.run(client, client.pick(datasets)).catch((error) => {
        throw new Error(`${activity.kind} failed.\n${faultsOf(server)}`, { cause: error });
      });
      done.get(activity).times++;
      done.get(activity).seconds += (performance.now() - start) / 1000;
    }
  }

  const clients = Array.from(
    { length: CLIENTS },
    (_, number) => new Client(server, number, new Random(number + 1)),
  );
  const work = [watchMemory(server, total, ending.signal), ...clients.map(keepBusy)];
  const [minutes] = await Promise.all(work.map((part) => part.finally(() => ending.abort())));
  // Work whose client has left, or that runs in the background, can fail only in the log.
  if (faultsOf(server)) throw new Error(`The server logged faults.\n${faultsOf(server)}`);
  const kinds = [...done].map(([{ kind }, { times, seconds }]) => ({
    kind,
    times: times.toLocaleString("en"),
    "mean (ms)": (1000 * seconds) / times,
  }));
  return { kinds, minutes };
}

/** Whatever the log has but lines of the level `info`, and so also the warnings of Node.js. */
function faultsOf({ output }) {
  return output.stderr
    .split("\n")
    .filter((line) => line && !line.startsWith('{"level":30,'))
    .join("\n");
}

/** The least heap of a minute is about what was live. The rest of it is garbage. */
async function watchMemory(server, total, signal) {
  const minutes = [];
  for (let minute = 1; minute <= MINUTES; minute++) {
    const [before, samples] = [total(), []];
    while (samples.length < SAMPLES_PER_MINUTE) {
      await setTimeout(60_000 / SAMPLES_PER_MINUTE, undefined, { signal });
      samples.push(await (await server.fetch("/metrics")).text());
    }
    const megabytes = (metric) =>
      samples.map((text) => Number(new RegExp(`^${metric} (.+)$`, "m").exec(text)[1]) / 2 ** 20);
    const resident = megabytes("process_resident_memory_bytes");
    minutes.push({
      minute,
      activities: total() - before,
      "least resident (MB)": Math.min(...resident),
      "most resident (MB)": Math.max(...resident),
      "least heap (MB)": Math.min(...megabytes("nodejs_heap_size_used_bytes")),
      "most cached (MB)": Math.max(...megabytes("folkscope_cache_bytes")),
    });
  }
  return minutes;
}
