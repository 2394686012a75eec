import { Random } from "../../dist/basics/random.js";
import { meanMetrics, rankingMetrics } from "../../dist/basics/ranking-metrics.js";
import { selectPosts } from "../../dist/folksonomy/select-posts.js";
import { timeAtShare, timeCut } from "../../dist/folksonomy/splits.js";
import { algorithmNamed, Recommender } from "../../dist/recommenders/index.js";
import { resolveSettings } from "../../dist/recommenders/settings.js";
import { trainModels } from "../../dist/recommenders/training.js";
import { realFolksonomy } from "../../test/support/real-folksonomies.ts";

const REQUESTS = 500;

/**
 * Requests as a server meets them: each sees all earlier posts and no later one, and is answered
 * by a model that was trained before the last tenth of the posts.
 */
export async function replay(bench) {
  const all = await realFolksonomy("bibsonomy-core3");
  const { user, resource, time } = all.posts;
  const { training, testPosts } = timeCut(all, timeAtShare(all, 0.9));
  const runs = ["BLL_AC_MPR", "LEARNED"].map(algorithmNamed).map((algorithm) => {
    const settings = resolveSettings(algorithm);
    return { algorithm, settings, models: trainModels(algorithm, training, settings), metrics: [] };
  });
  for (const post of new Random(1).shuffle([...testPosts]).slice(0, REQUESTS)) {
    const earlier = selectPosts(all, (other) => time[other] < time[post], time[post]);
    const request = { user: user[post], resource: resource[post], time: time[post] };
    for (const { algorithm, settings, models, metrics } of runs) {
      const ranking = new Recommender(algorithm, earlier, settings, models).rankAll([request], 10);
      metrics.push(rankingMetrics(ranking, all.tagsOf(post), 10));
    }
  }
  bench.report(
    `${REQUESTS} live requests replayed on bibsonomy-core3`,
    runs.map(({ algorithm, metrics }) => ({
      algorithm: algorithm.name,
      "nDCG@10": meanMetrics(metrics).ndcg,
    })),
  );
}
