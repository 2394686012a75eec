// Training plus prediction under leave last out, against TagRec on the same split. Each side starts
// a new process for each algorithm. Without a peer (see support/tagrec-peer.ts), only ours is timed.
// FOLKSCOPE_BENCH_SCALE=0.02 gives a quick check, and FOLKSCOPE_BENCH_ROWS picks data by a pattern.
import { Random } from "../dist/basics/random.js";
import { meanMetrics } from "../dist/basics/ranking-metrics.js";
import { matchPredictions, metricsByPost, testSetOf } from "../dist/evaluation/index.js";
import { questionsOf, requestsOf, topOf } from "../dist/evaluation/rankings.js";
import { buildFolksonomy } from "../dist/folksonomy/build-folksonomy.js";
import { Folksonomy } from "../dist/folksonomy/folksonomy.js";
import { readRecords } from "../test/support/read-records.ts";
import { Recommender } from "../dist/recommenders/recommender.js";
import { POST_PRESETS, scaledSimulation } from "../dist/simulation/post-presets.js";
import { dataPath } from "../test/support/shared-data.ts";
import { REAL_DATASETS, simulatedFile } from "./support/datasets.ts";
import { EXACT_FOLKRANK } from "./support/exact-folkrank.ts";
import { runTagRec, TAGREC } from "./support/tagrec-peer.ts";

const SCALE = Number(process.env.FOLKSCOPE_BENCH_SCALE ?? 1);
const ALGORITHMS = ["BLL_C", "GIRPTM", "BLL_AC_MPR", "CF", "FOLKRANK"];
/** At paper size TagRec answers a seeded sample of test posts, and its prediction time is scaled up to all. */
const PEER_SAMPLES = { CF: 250, FOLKRANK: 60 };
const EXACT_SAMPLE = 30;
/** Kowald and Lex (RecSys 2015), on one Xeon core. */
const PUBLISHED_PITF_SECONDS = 8_657;

export default async function (bench) {
  const wanted = new RegExp(process.env.FOLKSCOPE_BENCH_ROWS ?? "");
  for (const name of REAL_DATASETS)
    if (wanted.test(name)) await compareOn(bench, name, dataPath(name));
  if (!wanted.test("simulated")) return;
  const name = SCALE === 1 ? "paper" : `paper-${SCALE}`;
  const file = await simulatedFile(bench, name, scaledSimulation(POST_PRESETS.paper, SCALE));
  await compareOn(bench, "simulated paper size", file);
}

async function compareOn(bench, title, path) {
  const dataset = `tagrec ${title}`;
  const imported = await bench.command(["import", dataset, path]);
  const { records } = await readRecords(path);
  const testSet = testSetOf(buildFolksonomy(records.filter(({ kind }) => kind === "post")), {
    ties: "IMPORT_ORDER",
  });

  const runs = [];
  for (const algorithm of ALGORITHMS) {
    const isLarge = !REAL_DATASETS.includes(title);
    const tests = sampleOfTests(testSet, isLarge ? PEER_SAMPLES[algorithm] : undefined);
    const ours = await runOurs(bench, dataset, algorithm, testSet);
    const theirs = TAGREC && (await runTagRec(bench, algorithm, testSet, tests));
    runs.push({ algorithm, tests, ours, theirs });
  }
  const mapOf = (side, tests) => {
    const byPost = metricsByPost(testSet, matchPredictions(testSet, "lists", side.lists, 10), 10);
    return meanMetrics(tests.map((test) => byPost[test])).map;
  };
  bench.report(
    `Training plus prediction: ${title}, ${testSet.tests.user.length} test posts`,
    runs.map(({ algorithm, tests, ours, theirs }) => ({
      algorithm,
      seconds: ours.seconds,
      "on one thread": ours.secondsOnOneThread,
      ...(theirs && {
        TagRec: theirs.seconds,
        "times faster": theirs.seconds / ours.seconds,
        "posts that TagRec answered": tests.length,
        "our MAP@10 on those": mapOf(ours, tests),
        "TagRec's": mapOf(theirs, tests),
      }),
    })),
  );
  // Ours imports, splits, scores and stores the run. TagRec is handed the split and scores nothing.
  bench.report(
    `Whole processes: ${title}; peak memory is without PostgreSQL's`,
    runs.map(({ algorithm, ours, theirs }) => ({
      algorithm,
      "import, seconds": imported.seconds,
      "import, peak MB": imported.peakMegabytes,
      "evaluate, seconds": ours.processSeconds,
      "evaluate, peak MB": ours.peakMegabytes,
      ...(theirs && {
        "TagRec, seconds": theirs.processSeconds,
        "times faster with the import":
          theirs.processSeconds / (imported.seconds + ours.processSeconds),
        "TagRec, peak MB": theirs.peakMegabytes,
        "share of its memory": ours.peakMegabytes / theirs.peakMegabytes,
      }),
    })),
  );
  reportAgreement(
    bench,
    title,
    testSet,
    runs.find(({ algorithm }) => algorithm === "FOLKRANK").ours,
  );
  if (title === "lastfm" && SCALE === 1) await reportPitf(bench, dataset);
  await bench.command(["delete", dataset, "--yes"]);
}

async function reportPitf(bench, dataset) {
  const { seconds } = await costsOf(bench, dataset, "PITF");
  bench.report("PITF on lastfm, against a published time from other hardware", [
    {
      seconds,
      published: PUBLISHED_PITF_SECONDS,
      "times faster": PUBLISHED_PITF_SECONDS / seconds,
    },
  ]);
}

async function runOurs(bench, dataset, algorithm, testSet) {
  const costs = await costsOf(bench, dataset, algorithm);
  const query = `{ dataset(name: "${dataset}") { evaluate(recommenders: [{ algorithm: ${algorithm} }],
    protocol: { ties: IMPORT_ORDER }) { results { seconds } table(of: POSTS, format: JSON) } } }`;
  const { stdout } = await bench.command(["query", query], { FOLKSCOPE_THREADS: "1" });
  const {
    results: [alone],
    table,
  } = JSON.parse(stdout).data.dataset.evaluate;
  const { rows } = JSON.parse(table);
  const lists = rows.map((row) => ({
    user: row.User,
    resource: row.Resource,
    tags: JSON.parse(row.Recommended),
  }));
  const { missingLists, unusedLists } = matchPredictions(testSet, algorithm, lists, 10);
  if (missingLists + unusedLists > 0) throw new Error("The two sides have different splits.");
  return { ...costs, secondsOnOneThread: alone.seconds, lists };
}

export async function costsOf(bench, dataset, algorithm, env = {}) {
  const args = [
    "evaluate",
    dataset,
    algorithm,
    "--ties",
    "import-order",
    "--table",
    "costs",
    "--format",
    "json",
  ];
  const { stdout, seconds: processSeconds, peakMegabytes } = await bench.command(args, env);
  const [costs] = JSON.parse(stdout).rows;
  return {
    seconds: costs["Training (s)"] + costs["Prediction (s)"],
    processSeconds,
    peakMegabytes,
  };
}

export function sampleOfTests({ tests }, count = Infinity) {
  const shuffled = new Random(1).shuffle([...tests.user.keys()]);
  return shuffled.slice(0, Math.max(5, count * SCALE)).sort((left, right) => left - right);
}

function reportAgreement(bench, title, testSet, { lists }) {
  const ours = matchPredictions(testSet, "FOLKRANK", lists, 10);
  const exact = Recommender.train(EXACT_FOLKRANK, new Folksonomy(testSet.training));
  const pairs = sampleOfTests(testSet, EXACT_SAMPLE).map((test) => ({
    wanted: exact
      .recommend(requestsOf(questionsOf(testSet, test, test + 1), 0, 1)[0])
      .map(({ tag }) => tag),
    found: topOf(ours, test),
  }));
  const percentOf = (agrees) => {
    const all = pairs.flatMap(({ wanted, found }) =>
      wanted.map((tag, rank) => agrees(found, tag, rank)),
    );
    return (100 * all.filter(Boolean).length) / all.length;
  };
  bench.report(`FOLKRANK's top 10 against the exact result: ${title}`, [
    {
      "sampled test posts": pairs.length,
      "% of tags found": percentOf((found, tag) => found.includes(tag)),
      "% at the same rank": percentOf((found, tag, rank) => found[rank] === tag),
    },
  ]);
}
