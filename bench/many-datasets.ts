// The serving benchmark's queries with 100 data sets in the database, beside the same with one.
import { POST_PRESETS, scaledSimulation } from "../dist/simulation/post-presets.js";
import { importFiles } from "../dist/importing/import-files.js";
import { startServer } from "../test/support/processes.ts";
import { sendLoad } from "./serving/load.ts";
import { DIALECTS, sampleArguments, sampleCursors } from "./serving/workloads.ts";
import { simulatedFile } from "./support/datasets.ts";
import { emptyDatabase, sideBySide } from "./support/releases.ts";
import { timed } from "./support/timing.ts";

const QUERIES = [
  "lookup",
  "nested list",
  "list by tag and time",
  "list with two tags",
  "deep page",
];
const [CLIENTS, ROUNDS, SECONDS] = [16, 7, 1];

export default async function (bench) {
  const paper = await simulatedFile(bench, "paper");
  const other = await simulatedFile(bench, "hundredth", scaledSimulation(POST_PRESETS.paper, 0.01));
  const documents = DIALECTS.Folkscope("served");
  const installations = [];
  let samples;
  try {
    for (const count of [100, 1]) {
      const place = await emptyDatabase(bench, `with_${count}`);
      const database = await place.open();
      const add = (name, file) => importFiles(database, name, [file], {}, { progress() {} });
      await add("served", paper);
      for (let number = 1; number < count; number++) await add(`other ${number}`, other);
      await database.pool.query("VACUUM ANALYZE");
      samples = await sampleArguments(database, 1);
      await database.close();
      installations.push({ place, server: await startServer(place.env) });
    }
    samples["deep page"] = await sampleCursors(installations[0].server.origin, documents);
    const rows = [];
    for (const query of QUERIES) {
      const measure = ({ server }) =>
        requestsPerSecond(server.origin, documents[query], samples[query]);
      await sideBySide(installations, 3, measure);
      const { this: hundred, peer: one } = await sideBySide(installations, ROUNDS, measure);
      rows.push({ query, "one data set": one, "100 data sets": hundred, ratio: hundred / one });
    }
    bench.report(`Requests a second by ${CLIENTS} clients, on simulated posts at paper size`, rows);
  } finally {
    for (const { place, server } of installations) await server.stop().then(place.drop);
  }
}

async function requestsPerSecond(origin, query, samples) {
  const end = performance.now() + SECONDS * 1000;
  let sent = 0;
  const nextBody = () =>
    performance.now() < end &&
    JSON.stringify({ query, variables: samples[sent++ % samples.length] });
  const { seconds } = await timed(() => sendLoad(origin, CLIENTS, nextBody));
  return sent / seconds;
}
