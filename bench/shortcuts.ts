// What each shortcut gains alone: this build against a copy in which one expression turns it off.
// The shards are measured by `workers`. FOLKSCOPE_BENCH_ROWS picks shortcuts by a pattern.
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { POST_PRESETS, scaledSimulation } from "../dist/simulation/post-presets.js";
import { servingShortcuts } from "./serving/shortcuts.ts";
import { simulatedDataset, simulatedSite } from "./support/datasets.ts";
import { latency, timed } from "./support/timing.ts";

const recommend = (index, algorithm = "THREE_LT_MPR") =>
  `recommendTags(user: "sim-user-${index + 1}", recommender: { algorithm: ${algorithm} }) { score }`;

export default async function benchShortcuts(bench) {
  const site = await simulatedSite(bench);
  const small = await simulatedDataset(bench, "small", scaledSimulation(POST_PRESETS.paper, 0.05));
  const demos = [];
  for (let seed = 1; seed <= 5; seed++)
    demos.push(await simulatedDataset(bench, `demo-${seed}`, { ...POST_PRESETS.demo, seed }));

  const command = (line) => async (env) =>
    1000 * (await bench.command(line.split(" "), env)).seconds;
  /** `work` gets a new server, and a function that selects fields of the data set. */
  const served = (name, work) => async (env) => {
    const onServer = ({ query }) =>
      work((fields) => query(`{ dataset(name: "${name}") { ${fields} } }`), query);
    return (await bench.withServer(onServer, env)).result;
  };
  const median = (name, send, maxSeconds = 1.5) =>
    served(name, async (select, query) => {
      await send(select, 0, query);
      return (await latency((index) => send(select, index, query), { maxSeconds })).p50;
    });
  const second = (name, before, fields) =>
    served(name, async (select) => {
      await select(before);
      return 1000 * (await timed(() => select(fields))).seconds;
    });
  const evaluation = (algorithms) =>
    `evaluate(recommenders: [${algorithms.map((name) => `{ algorithm: ${name} }`)}]) { testPosts }`;
  const comparison = (subset) => `compareHypotheses(subset: ${subset}) { curves { hypothesis } }`;

  const shortcuts = [
    {
      shortcut: "Cached lists",
      work: "Evaluate again with one more recommender",
      off: ["own.cache.remember(`${testSet.key} lists", "own.cache.share(`${testSet.key} lists"],
      measure: second(small, evaluation(["FOLKRANK"]), evaluation(["FOLKRANK", "BLL_C"])),
    },
    {
      shortcut: "Cached predictions",
      work: "Compare hypotheses on a second subset",
      off: [
        "`${this.key} ${task.name} ${variant}`",
        "`${this.key} ${task.name} ${variant} ${(this.once ??= Math.random())}`",
      ],
      measure: second(site, comparison("OVERALL"), comparison("INSIDE")),
    },
    {
      shortcut: "Shared models",
      work: "Evaluate the three 3L recommenders",
      off: ["`${key} model ${model.key}`", "`${key} model ${model.key} ${spec.algorithm}`"],
      measure: command(`evaluate ${small} THREE_L THREE_LT THREE_LT_MPR`),
    },
    {
      shortcut: "Snapshots follow the log of writes",
      work: "Save a post and recommend",
      off: ["earlier && await revised(", "void 0 && await revised("],
      measure: median(small, async (select, index, query) => {
        const post = `{ user: "bench", resource: "${Math.random()}", tags: ["bench"] }`;
        await query(`mutation { savePost(dataset: "${small}", post: ${post}) { id } }`);
        await select(recommend(index, "BLL_AC_MPR"));
      }),
    },
    {
      shortcut: "Small snapshots load on the event loop",
      work: "Recommend from 3,000 posts that are not in memory",
      off: ["MAX_BYTES_ON_EVENT_LOOP = 1e8", "MAX_BYTES_ON_EVENT_LOOP = 0"],
      // The cache has room for only some of them, so each request loads its data set.
      measure: (env) =>
        median(demos[0], (_, index, query) =>
          query(`{ dataset(name: "${demos[index % demos.length]}") { ${recommend(0, "BLL_C")} } }`),
        )({ ...env, FOLKSCOPE_CACHE_MB: "1" }),
    },
    {
      shortcut: "Recommenders are asked by name",
      work: "Recommend for 16 clients at once",
      off: ["await ask() ?? await ask(prepared)", "await ask(prepared)"],
      measure: median(
        small,
        (select, index) =>
          Promise.all(
            Array.from({ length: 16 }, (_, client) =>
              select(recommend((16 * index + client) % 200)),
            ),
          ),
        6,
      ),
    },
    {
      shortcut: "Questions about pages go in batches",
      work: "Similar pages for 100 tags",
      off: ["QUESTIONS_PER_TASK = 16", "QUESTIONS_PER_TASK = 1"],
      measure: median(small, (select) =>
        select("tags(first: 100) { nodes { page { similarPages { similarity } } } }"),
      ),
    },
    ...servingShortcuts(bench),
  ];
  const wanted = new RegExp(process.env.FOLKSCOPE_BENCH_ROWS ?? "");
  const rows = [];
  for (const { shortcut, work, off, measure } of shortcuts) {
    if (!wanted.test(shortcut)) continue;
    const without = await measure({ CHECKOUT: copyWith(bench, ...off) });
    const withIt = await measure({});
    rows.push({
      shortcut,
      work,
      "without, ms": without,
      "with, ms": withIt,
      gain: without / withIt,
    });
  }
  bench.report("Shortcuts", rows);
}

/** A copy of this build, with one piece of its code replaced. */
function copyWith(bench, code, replacement) {
  const copy = `${bench.folder}/without`;
  rmSync(copy, { recursive: true, force: true });
  for (const part of ["bin", "dist/bundle"]) cpSync(part, `${copy}/${part}`, { recursive: true });
  for (const part of ["node_modules", "package.json", "prisma", "public", "schema.graphql"])
    symlinkSync(resolve(part), `${copy}/${part}`);
  const path = readdirSync(`${copy}/dist/bundle`)
    .map((file) => `${copy}/dist/bundle/${file}`)
    .find((file) => readFileSync(file, "utf8").includes(code));
  if (!path) throw new Error(`The build no longer has ${code}`);
  writeFileSync(
    path,
    readFileSync(path, "utf8").replace(code, () => replacement),
  );
  return copy;
}
