import { dataPath } from "../../test/support/shared-data.ts";
import { realDataset } from "../support/datasets.ts";
import { timed } from "../support/timing.ts";
import { benchDataset, COMPARE } from "./measures.ts";
import { runPeer } from "./peer.ts";

/**
 * A shell command that is given the Wikispeedia folder and the concentrations as JSON, and prints
 * {"seconds", "logEvidence"} for the curve of `links`, not counting the time to load the data.
 */
const PEER = process.env.FOLKSCOPE_BENCH_TRAILS_PEER;

const CONCENTRATIONS = [0, 1, 10, 100, 1000, 10_000, 100_000];

/** Each is asked once, so that no answer comes from a cache. */
const EXPRESSIONS = [
  "links",
  "links*indegree",
  "links*!page",
  "0.8*links + 0.2*indegree",
  "indegree*!links",
  "links*indegree*indegree",
  "!links",
  "0.9*links*indegree + 0.1*uniform",
  "links*(0.3*indegree + 0.7*uniform)",
  "indegree*!page",
  "0.3*links*indegree + 0.2*page + 0.5*indegree*!links",
];

export async function benchPublicLog(bench) {
  const files = () => [dataPath("bibsonomy-core3"), dataPath("simulated-log")];
  const name = await bench.dataset("bibsonomy-with-log", files);
  await benchDataset(bench, name, "bibsonomy-core3 with a simulated log");
}

export async function benchWikispeedia(bench) {
  const name = await realDataset(bench, "wikispeedia");
  const { result: runs, peakMegabytes } = await bench.withServer(async ({ query }) => {
    const compare = (hypotheses) =>
      timed(() => query(COMPARE, { name, hypotheses, concentrations: CONCENTRATIONS }));
    await compare(["uniform", "page", "indegree"]);
    const all = [];
    for (const expression of EXPRESSIONS) all.push(await compare([expression]));
    return all;
  });
  const command = await bench.command(["trails", name, "links", "--subset", "overall"]);
  const [{ logEvidence }] = runs[0].result.dataset.compareHypotheses.curves;
  const peer = await runPeer(
    PEER,
    [dataPath("wikispeedia"), JSON.stringify(CONCENTRATIONS)],
    logEvidence,
  );

  const row = (work, seconds, peak) => {
    return {
      work,
      ms: seconds * 1000,
      "peer's time / this": peer ? peer.seconds / seconds : "no peer",
      "peak MB": peak,
    };
  };
  const median = runs.map(({ seconds }) => seconds).sort((a, b) => a - b)[runs.length >> 1];
  bench.report("A new expression on Wikispeedia at seven concentrations (target: 100 × the peer)", [
    ...(peer ? [row("the peer: links, loaded", peer.seconds)] : []),
    ...EXPRESSIONS.map((expression, index) => row(`HTTP: \`${expression}\``, runs[index].seconds)),
    row("HTTP: the median of these", median, peakMegabytes),
    row("command: links, with starting and loading", command.seconds, command.peakMegabytes),
  ]);
}
