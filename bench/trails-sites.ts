// The order of the chain and the MixedTrails curves on Wikispeedia, each beside a peer.
import { hasSharedData, dataPath, expected } from "../test/support/shared-data.ts";
import { timed } from "./support/timing.ts";
import { COMPARE } from "./trails/measures.ts";
import { runPeer } from "./trails/peer.ts";

/** A folder with the articles as NAME.txt. */
const TEXTS = process.env.FOLKSCOPE_TEST_TEXTS;

/** Is given the file of trails and the number of states, and gives the evidences of orders 0 to 3. */
const ORDERS_PEER = process.env.FOLKSCOPE_BENCH_ORDERS_PEER;

/** Is given the data folder and the folder of texts, and gives the nine curves, one after another. */
const CURVES_PEER = process.env.FOLKSCOPE_BENCH_CURVES_PEER;

const RUNS = 3;

const LOAD = "query ($name: String!) { dataset(name: $name) { trails { states } } }";
const ORDERS = `query ($name: String!) {
  dataset(name: $name) { trails { orders(upTo: 3) { logLikelihood aic logEvidence } } }
}`;

export default async function (bench) {
  if (!hasSharedData || !TEXTS)
    return console.log("Set FOLKSCOPE_TEST_DATA and FOLKSCOPE_TEST_TEXTS.");
  const trails = dataPath("wikispeedia-finished", "trails.txt");
  const site = ["articles", "links", "categories"].map((one) =>
    dataPath("wikispeedia", `${one}.tsv`),
  );
  const name = await bench.dataset("wikispeedia-finished", () => [trails, ...site, TEXTS]);
  const { states, concentrations, logEvidence } = expected("trails-sites");
  const hypotheses = Object.keys(logEvidence);

  // Each run has a server of its own, so that nothing but the data comes from a cache.
  const [orders, curves] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    await bench.withServer(async ({ query }) => {
      await query(LOAD, { name });
      curves.push(await timed(() => query(COMPARE, { name, hypotheses, concentrations })));
      orders.push(await timed(() => query(ORDERS, { name })));
    });
  }
  const ownOrders = orders[0].result.dataset.trails.orders.map((one) => one.logEvidence);
  const ownCurves = curves[0].result.dataset.compareHypotheses.curves.flatMap(
    (one) => one.logEvidence,
  );
  const row = (work, runs, peer, target) => {
    const seconds = runs.map((one) => one.seconds).sort((a, b) => a - b)[RUNS >> 1];
    return {
      work,
      ms: 1000 * seconds,
      "peer's ms": peer ? 1000 * peer.seconds : "no peer",
      ratio: peer && peer.seconds / seconds,
      target,
    };
  };
  bench.report(`The finished games of Wikispeedia over HTTP, data loaded: medians of ${RUNS}`, [
    row(
      "orders 0 to 3",
      orders,
      await runPeer(ORDERS_PEER, [trails, String(states)], ownOrders),
      "20 × PathTools",
    ),
    row(
      "nine curves, with the texts' index",
      curves,
      await runPeer(CURVES_PEER, [dataPath(), TEXTS], ownCurves),
      "5 × SciPy",
    ),
  ]);
}
