import { beforeAll, expect, onTestFinished, test } from "vitest";
import { sizeInMemory } from "../../src/compute/memory/size-in-memory.ts";
import { POST_PRESETS, scaledSimulation } from "../../src/simulation/post-presets.ts";
import { simulatePosts } from "../../src/simulation/simulate-posts.ts";
import { findDataset } from "../../src/store/datasets.ts";
import { loadFolksonomy } from "../../src/store/loading/load-folksonomy.ts";
import { snapshotSize } from "../../src/store/loading/snapshot-size.ts";
import { useFolkscope } from "../support/folkscope.ts";
import { startServer } from "../support/processes.ts";

const folkscope = useFolkscope();
const SMALL = ["a", "b", "c", "d", "e", "f"];
beforeAll(async () => {
  await folkscope.write("large", simulatePosts(scaledSimulation(POST_PRESETS.demo, 12)));
  for (const [seed, name] of SMALL.entries())
    await folkscope.write(name, simulatePosts({ ...POST_PRESETS.demo, seed }));
});

async function serverWith(settings) {
  const server = await startServer({ ...folkscope.env(), ...settings });
  onTestFinished(() => server.stop());
  return server;
}

const recommend = (server, name, recommender = "algorithm: BLL_C") =>
  server.query(
    `{ dataset(name: "${name}") { recommendTags(user: "sim-user-1", recommender: { ${recommender} }) { tag { name } score } } }`,
  );

async function megabytesAskedFor(refused, pattern) {
  const error = await refused.catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "LIMIT_EXCEEDED", message: expect.stringMatching(pattern) });
  return /needs about (\d+) MB/.exec(error.message)[1];
}

test("data sets that do not all fit in the cache take turns in it, and give the same answers", async () => {
  const server = await serverWith({ FOLKSCOPE_CACHE_MB: "1" });
  const cached = async (of) =>
    Number(/^folkscope_cache_bytes (\d+)/m.exec(await (await of.fetch("/metrics")).text())[1]);
  for (const name of [...SMALL, ...SMALL]) {
    expect(await recommend(server, name)).toEqual(await recommend(folkscope, name));
    expect(await cached(server)).toBeLessThanOrEqual(2 ** 20);
  }
  expect(await cached(folkscope.server)).toBeGreaterThan(2 ** 20);
});

test("a snapshot's size is known within a tenth before it is loaded", async () => {
  const { pool } = folkscope.store.database;
  const dataset = await findDataset(pool, "large");
  const { data } = await loadFolksonomy(pool, dataset);
  expect(Math.abs((await snapshotSize(pool, dataset)) / sizeInMemory(data) - 1)).toBeLessThan(0.1);
});

test("a snapshot above the budget is refused with a size that is enough, and can still be read through SQL", async () => {
  const server = await serverWith({ FOLKSCOPE_CACHE_MB: "1" });
  const needed = await megabytesAskedFor(recommend(server, "large"), /"large".*CACHE_MB is 1\./);
  expect(await server.query(`{ dataset(name: "large") { posts { totalCount } } }`)).toEqual({
    dataset: { posts: { totalCount: 36_000 } },
  });
  const larger = await serverWith({ FOLKSCOPE_CACHE_MB: needed });
  expect(await recommend(larger, "large")).toEqual(await recommend(folkscope, "large"));
});

test("a training above the budget is refused with a size that is enough", async () => {
  const PITF = "algorithm: PITF, factors: 256, epochs: 1";
  const server = await serverWith({ FOLKSCOPE_WORK_MB: "1" });
  const needed = await megabytesAskedFor(
    recommend(server, "a", PITF),
    /Training PITF.*WORK_MB is 1\./,
  );
  const { dataset } = await recommend(await serverWith({ FOLKSCOPE_WORK_MB: needed }), "a", PITF);
  expect(dataset.recommendTags).toHaveLength(10);
  const cramped = await serverWith({ FOLKSCOPE_CACHE_MB: "1" });
  await megabytesAskedFor(recommend(cramped, "a", PITF), /together with the model/);
});

test("a thread that runs out of memory fails its own request, and the server goes on", async () => {
  const server = await serverWith({
    NODE_OPTIONS: "--max-old-space-size=80",
    FOLKSCOPE_THREADS: "1",
  });
  const evaluate = (fields) =>
    server.query(`{ dataset(name: "large") { evaluate(
      recommenders: [{ algorithm: MP }, { algorithm: MP_U }, { algorithm: MP_R }, { algorithm: MP_UR }]
      protocol: { split: PER_USER_SHARE, testShare: 0.9 }) { ${fields} } } }`);
  await expect(evaluate("table(of: POSTS)")).rejects.toMatchObject({
    code: "LIMIT_EXCEEDED",
    message: expect.stringMatching(/thread's heap of \d+ MB.*max-old-space-size/),
  });
  expect((await evaluate("table")).dataset.evaluate.table).toContain("MP_UR");
});
