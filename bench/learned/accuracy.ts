import { dataPath } from "../../test/support/shared-data.ts";

const LEAVE_LAST_OUT = "split: LEAVE_LAST_OUT, ties: IMPORT_ORDER";
const TIME_CUT = "split: TIME_CUT, ties: IMPORT_ORDER";
const RUNS = [
  // These two cuts give the published test sets.
  {
    name: "bibtex",
    flags: ["--keep-automatic-tags"],
    rival: "CONTENT",
    protocol: `${TIME_CUT}, cutAt: "2011-10-02T15:06:40Z"`,
  },
  { name: "cooking", rival: "CONTENT", protocol: `${TIME_CUT}, cutAt: "2012-08-11T03:06:40Z"` },
  ...["bibsonomy-core3", "lastfm", "stackexchange", "movielens-small"].flatMap((name) =>
    [LEAVE_LAST_OUT, TIME_CUT].map((protocol) => ({
      name,
      rival: name === "stackexchange" ? "CONTENT" : "BLL_AC_MPR",
      protocol,
    })),
  ),
];

const evaluation = ({ name, rival, protocol }) => `{
  dataset(name: "${name}") {
    evaluate(recommenders: [{ algorithm: ${rival} }, { algorithm: LEARNED }], protocol: { ${protocol} }) {
      testPosts
      results {
        label
        one: metrics(k: 1) { precision } three: metrics(k: 3) { precision } five: metrics(k: 5) { precision }
        ten: metrics(k: 10) { ndcg }
        interval(metric: NDCG, k: 10) { low high }
        ... on RecommenderResult { calibration { error thresholds { minProbability precision postCoverage } } }
      }
    }
  }
}`;

const fixed = (value) => value?.toFixed(4);

/** LEARNED beside its nearest rival on the public data sets, through GraphQL. */
export async function accuracy(bench) {
  for (const run of RUNS) {
    await bench.dataset(run.name, () => [dataPath(run.name), ...(run.flags ?? [])]);
    const { stdout } = await bench.command(["query", evaluation(run)]);
    const { testPosts, results } = JSON.parse(stdout).data.dataset.evaluate;
    bench.report(
      `${run.name}, ${run.protocol}, ${testPosts} test posts`,
      results.map(({ label, one, three, five, ten, interval, calibration }) => {
        const from = (least) =>
          calibration?.thresholds.find(({ minProbability }) => minProbability === least);
        return {
          algorithm: label,
          "P@1": fixed(one.precision),
          "P@3": fixed(three.precision),
          "P@5": fixed(five.precision),
          "nDCG@10": fixed(ten.ndcg),
          "95 % interval": `${interval.low.toFixed(3)} to ${interval.high.toFixed(3)}`,
          "calibration error": fixed(calibration?.error),
          "precision from 0.5": fixed(from(0.5)?.precision),
          "posts with 0.5": fixed(from(0.5)?.postCoverage),
          "precision from 0.8": fixed(from(0.8)?.precision),
          "posts with 0.8": fixed(from(0.8)?.postCoverage),
        };
      }),
    );
  }
}
