import { Random } from "../../dist/basics/random.js";
import { meanMetrics, rankingMetrics } from "../../dist/basics/ranking-metrics.js";
import { leaveLastOut } from "../../dist/folksonomy/splits.js";
import { readCorpus } from "../../dist/recommenders/content/corpus.js";
import { FEATURES } from "../../dist/recommenders/learned/features/describe.js";
import { gatherStatistics } from "../../dist/recommenders/learned/tag-statistics.js";
import { examplesOf, trainingExamples } from "../../dist/recommenders/learned/training-examples.js";
import { scoreItems } from "../../dist/recommenders/learned/trees/forest.js";
import { trainForest } from "../../dist/recommenders/learned/trees/train-forest.js";
import { realFolksonomy } from "../../test/support/real-folksonomies.ts";

const SEED = 1;
const GROUPS = [...new Set(FEATURES.map(({ group }) => group))].slice(1);
/** From what the classical algorithms know up to everything. */
const STEPS = [
  ["memory", "imitation", "mixtures"],
  ["situation"],
  ["similarResources"],
  ["similarUsers"],
  ["association"],
  ["popularity"],
  ["words", "similarTexts", "names"],
  ["latent"],
];

/** Adds one group of features after another, on the same candidates, under leave last out. */
export async function ablation(bench) {
  for (const name of ["bibsonomy-core3", "lastfm"]) {
    const { training, source, testPosts } = leaveLastOut(await realFolksonomy(name));
    const corpus = readCorpus(training);
    const examples = trainingExamples(corpus, SEED);
    const tests = examplesOf(source, testPosts, training, gatherStatistics(corpus, training, SEED));
    const rows = [
      {
        features: "the first guess alone",
        "nDCG@10": ndcg(tests, ({ values, size }) => values.subarray(0, size)),
      },
    ];
    let missing = GROUPS;
    for (const added of STEPS) {
      missing = missing.filter((group) => !added.includes(group));
      const forest = trainForest(
        examples.map((example) => without(missing, example)),
        new Random(SEED, 1),
      );
      rows.push({
        features: `+ ${added.join(", ")}`,
        "nDCG@10": ndcg(tests, (test) => scoreItems(forest, test)),
      });
    }
    rows.push({
      features: "a perfect order of the candidates",
      "nDCG@10": ndcg(tests, ({ isRelevant }) => isRelevant),
    });
    bench.report(`LEARNED on ${name}, by its features`, rows);
  }
}

/** Trees never split on a constant. */
function without(groups, { values, size, ...answers }) {
  const blanked = values.slice();
  FEATURES.forEach(({ group }, index) => {
    if (groups.includes(group)) blanked.fill(0, index * size, (index + 1) * size);
  });
  return { values: blanked, size, ...answers };
}

function ndcg(tests, scoresOf) {
  const metrics = tests.map((test) => {
    const scores = scoresOf(test);
    const items = [...test.isRelevant.keys()];
    const found = items.filter((item) => test.isRelevant[item]);
    const wanted = Array.from({ length: test.relevantCount }, (_, index) => found[index] ?? -1);
    return rankingMetrics(
      items.sort((left, right) => scores[right] - scores[left]),
      wanted,
      10,
    );
  });
  return meanMetrics(metrics).ndcg;
}
