// Each kind of work at the size of Kowald's Delicious set and at ten times that, simulated.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { LOG_PRESETS } from "../dist/simulation/log-presets.js";
import {
  EVALUATED,
  EVALUATED_ON_LATEST,
  LATEST_POSTS,
  READS,
  RECOMMENDERS,
  sampleArguments,
} from "./scale/workloads.ts";
import { latency, timed } from "./support/timing.ts";

const SCALES = [1, Number(process.env.FOLKSCOPE_BENCH_SCALE ?? 10)];
/** A pattern for the rows to measure. */
const WANTED = new RegExp(process.env.FOLKSCOPE_BENCH_ROWS ?? "");
const wanted = (rows) => Object.entries(rows).filter(([name]) => WANTED.test(name));

export default async function benchScale(bench) {
  const [small, large] = [await measure(bench, SCALES[0]), await measure(bench, SCALES[1])];
  const rows = [...large].map(([work, value]) => {
    const base = small.get(work);
    return { work, "4.1 million": base, [`× ${SCALES[1]}`]: value, ratio: base && value / base };
  });
  bench.report("Scale", rows);
}

async function measure(bench, scale) {
  const dataset = `delicious-${scale}`;
  const figures = new Map();
  const note = (name, value) => {
    figures.set(name, value);
    process.stderr.write(`${dataset}: ${name}: ${value.toPrecision(4)}\n`);
  };
  const command = async (name, args) => {
    const { seconds, peakMegabytes } = await bench.command(args);
    note(`${name}, s`, seconds);
    note(`${name}, peak MB`, peakMegabytes);
  };

  const files = await simulatedSite(bench, dataset, scale);
  const { pool } = bench.database;
  const size = "SELECT pg_database_size(current_database()) / 2 ^ 20 AS size";
  const storedMegabytes = async () => (await pool.query(size)).rows[0].size;
  const before = await storedMegabytes();
  const find = "SELECT id, next_post_id AS posts FROM datasets WHERE name = $1";
  if ((await pool.query(find, [dataset])).rowCount === 0) {
    await command("import", ["import", dataset, files]);
    note("database, MB", (await storedMegabytes()) - before);
    // The rows that follow would otherwise race the vacuum that comes after an import.
    await pool.query("VACUUM");
  }
  const { id, posts } = (await pool.query(find, [dataset])).rows[0];

  const samples = await sampleArguments(pool, id);
  const { peakMegabytes } = await bench.withServer((server) =>
    serve(server, dataset, posts, samples, note),
  );
  note("server, peak MB", peakMegabytes);

  const exported = join(bench.folder, "assignments.csv");
  const commands = {
    "the command evaluate BLL_C": ["evaluate", dataset, "BLL_C"],
    "the command trails": ["trails", dataset],
    "the command export": ["export", "assignments", dataset, exported],
  };
  for (const [name, args] of wanted(commands)) await command(name, args);
  rmSync(exported, { force: true });
  return figures;
}

async function simulatedSite(bench, name, scale) {
  const folder = join(bench.folder, name);
  const transitions = Math.round(LOG_PRESETS.folktrails.transitions * scale);
  const options = `--size large --scale ${scale} --transitions ${transitions}`.split(" ");
  if (!existsSync(folder)) await bench.command(["simulate", folder, ...options]);
  return folder;
}

async function serve({ query }, dataset, posts, samples, note) {
  const ask = (fields, index) =>
    query(`{ dataset(name: "${dataset}") { ${fields(samples[index % samples.length])} } }`);

  let longestStall = 0;
  const pings = setInterval(async () => {
    const { seconds } = await timed(() => query("{ __typename }"));
    longestStall = Math.max(longestStall, seconds);
  }, 200);
  const loading = await timed(() => ask(RECOMMENDERS["recommend MP"], 0));
  clearInterval(pings);
  note("load the snapshot, s", loading.seconds);
  note("longest wait of another request meanwhile, s", longestStall);

  const save = (resource) => async (index) => {
    const post = `{ user: "bench", resource: "${resource(index)}", tags: ["tag ${Math.random()}"] }`;
    await query(`mutation { savePost(dataset: "${dataset}", post: ${post}) { id } }`);
    await ask(RECOMMENDERS["recommend BLL_C"], index);
  };
  const measureQueries = async (queries) => {
    for (const [name, send] of wanted(queries)) {
      note(`${name}, first, ms`, (await timed(() => send(0))).seconds * 1000);
      // What takes no argument reads everything, and would only be the same again.
      if (READS[name]?.length === 0) continue;
      const { p50 } = await latency(send, { count: 100, least: 25, maxSeconds: 1 });
      note(`${name}, median, ms`, p50);
    }
  };
  const asking = (all) =>
    Object.fromEntries(
      Object.entries(all).map(([name, fields]) => [name, (index) => ask(fields, index)]),
    );

  await measureQueries(asking(READS));
  const evaluate = async (recommenders, protocol) => {
    for (const [name, recommender] of wanted(recommenders)) {
      const fields = () =>
        `evaluate(recommenders: [{ algorithm: ${recommender} }], protocol: ${protocol}) { results { seconds } }`;
      note(`${name}, s`, (await ask(fields, 0)).dataset.evaluate.results[0].seconds);
    }
  };
  await evaluate(EVALUATED, "{}");
  await evaluate(EVALUATED_ON_LATEST, `{ split: TIME_CUT, testShare: ${LATEST_POSTS / posts} }`);
  await measureQueries(asking(RECOMMENDERS));
  await measureQueries({
    "save a post and recommend": save(() => `new ${Math.random()}`),
    "edit a post and recommend": save(() => "edited"),
  });
}
