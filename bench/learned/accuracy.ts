import { realDataset } from "../support/datasets.ts";

const BASELINE = "BLL_AC_MPR";
const WITH_TEXT = [
  "MP",
  "MP_U",
  "THREE_LT_MPR",
  "CONTENT",
  "BLL_AC_MPR_CONTENT",
  "THREE_LT_MPR_CONTENT",
];
const OTHERS = {
  stackexchange: WITH_TEXT,
  "movielens-small": [],
  "bibsonomy-core3": [],
  lastfm: [],
};

const evaluation = (dataset, split, algorithms) => `{
  dataset(name: "${dataset}") {
    evaluate(recommenders: [${algorithms.map((name) => `{ algorithm: ${name} }`).join()}], protocol: { split: ${split} }) {
      testPosts
      results {
        label seconds
        metrics(k: 10) { ndcg map }
        five: metrics(k: 5) { f1 }
        interval(metric: NDCG, k: 10) { low high }
        breakdown(by: LATER_POSTS, k: 10) { group testPosts metrics { ndcg } }
      }
      comparisons(metric: NDCG, k: 10, baseline: "${BASELINE}") { first adjustedPValue }
    }
  }
}`;

/** LEARNED and the content recommenders beside their baselines, through GraphQL. */
export async function accuracy(bench) {
  for (const [name, others] of Object.entries(OTHERS)) {
    for (const split of ["LEAVE_LAST_OUT", "TIME_CUT"]) {
      const document = evaluation(await realDataset(bench, name), split, [
        BASELINE,
        ...others,
        "LEARNED",
      ]);
      const { stdout } = await bench.command(["query", document]);
      const { testPosts, results, comparisons } = JSON.parse(stdout).data.dataset.evaluate;
      bench.report(
        `${name}, ${split}, ${testPosts} test posts`,
        results.map(({ label, seconds, metrics, five, interval, breakdown }) => ({
          algorithm: label,
          "nDCG@10": metrics.ndcg.toFixed(4),
          "95 % interval": `${interval.low.toFixed(3)} to ${interval.high.toFixed(3)}`,
          "MAP@10": metrics.map,
          "F1@5": five.f1,
          [`p against ${BASELINE}`]: comparisons.find(({ first }) => first === label)
            ?.adjustedPValue,
          ...Object.fromEntries(
            breakdown.map((part) => [`${part.group} (${part.testPosts})`, part.metrics.ndcg]),
          ),
          seconds,
        })),
      );
    }
  }
}
