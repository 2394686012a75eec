// Live recommendations: each algorithm through HTTP, and as a command.
import { Random } from "../dist/basics/random.js";
import { ALGORITHMS } from "../dist/recommenders/registry.js";
import { hasSharedData } from "../test/support/shared-data.ts";
import { realDataset, simulatedDataset } from "./support/datasets.ts";
import { latency, timed } from "./support/timing.ts";

const RECOMMEND = `
  query ($dataset: String!, $user: String, $resource: String, $algorithm: Algorithm!) {
    dataset(name: $dataset) {
      recommendTags(user: $user, resource: $resource, recommender: { algorithm: $algorithm }) {
        tag { name } score
      }
    }
  }`;

const REQUESTS = 400;

const allBut = (...slow) =>
  ALGORITHMS.map(({ name }) => name).filter((name) => !slow.includes(name));

/** Leaves out what takes minutes to train, unless FOLKSCOPE_BENCH_ALGORITHMS=PITF,FM names it. */
export default async function benchRecommenders(bench) {
  const chosen = process.env.FOLKSCOPE_BENCH_ALGORITHMS?.split(",");
  if (hasSharedData) {
    await measureLive(
      bench,
      await realDataset(bench, "bibsonomy-core3"),
      chosen ?? allBut("LEARNED"),
    );
  }
  const paper = await simulatedDataset(bench, "paper");
  await measureLive(bench, paper, chosen ?? allBut("LEARNED", "PITF", "FM"));
}

export async function measureLive(bench, dataset, algorithms) {
  const { byUser, byPost } = await sampleRequests(bench, dataset);
  const { result: rows, peakMegabytes } = await bench.withServer(async ({ query }) => {
    const times = (send) => latency(send, { count: REQUESTS, maxSeconds: 1 });
    const ask = (algorithm, requests) => (index) =>
      query(RECOMMEND, { dataset, algorithm, ...requests[index] });
    await ask("MP", byUser)(0);
    await latency(ask("MP_UR", byUser), { count: REQUESTS });
    const rows = [];
    for (const algorithm of algorithms) {
      const first = await timed(() => ask(algorithm, byUser)(0));
      const usual = await times(ask(algorithm, byUser));
      const busy = await times(ask(algorithm, byPost));
      rows.push({
        algorithm,
        "first request, s": first.seconds,
        "p50, ms": usual.p50,
        "p95, ms": usual.p95,
        "p95 with users by posts, ms": busy.p95,
      });
    }
    return rows;
  });
  for (const row of rows) {
    const { user, resource } = byUser[0];
    const command = await bench.command([
      "recommend",
      dataset,
      row.algorithm,
      "--user",
      user,
      "--resource",
      resource,
    ]);
    Object.assign(row, { "command, s": command.seconds, "command, MB": command.peakMegabytes });
  }
  bench.report(
    `Live recommendations on ${dataset} (server peak ${Math.round(peakMegabytes)} MB)`,
    rows,
  );
}

/** Resources of random posts, with users drawn evenly, or in proportion to their posts. */
async function sampleRequests({ database }, dataset) {
  const { rows: posts } = await database.pool.query(
    `SELECT users.name AS user, resources.key AS resource FROM posts
     JOIN users ON (users.dataset_id, users.id) = (posts.dataset_id, user_id)
     JOIN resources ON (resources.dataset_id, resources.id) = (posts.dataset_id, resource_id)
     WHERE posts.dataset_id = (SELECT id FROM datasets WHERE name = $1) ORDER BY posts.id`,
    [dataset],
  );
  const random = new Random(1);
  const pick = (items) => items[random.below(items.length)];
  const requestsOf = (users) =>
    Array.from({ length: 2 * REQUESTS }, () => ({
      user: pick(users),
      resource: pick(posts).resource,
    }));
  const authors = posts.map(({ user }) => user);
  return { byUser: requestsOf([...new Set(authors)]), byPost: requestsOf(authors) };
}
