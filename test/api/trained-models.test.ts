import { expect, test } from "vitest";
import { communityPosts } from "../support/communities.ts";
import { eventually } from "../support/eventually.ts";
import { useFolkscope } from "../support/folkscope.ts";

const folkscope = useFolkscope();

const recommendation = (dataset, args = `user: "music-user-1", resource: "music-1"`) =>
  `{ dataset(name: "${dataset}") { recommendTags(${args}) { tag { name } score trainedOnVersion } } }`;
const recommend = async (...parts) =>
  (await folkscope.query(recommendation(...parts))).dataset.recommendTags;
const trainedOn = async (dataset) => (await recommend(dataset))[0].trainedOnVersion;
const stored = async (dataset) =>
  (
    await folkscope.query(
      `{ dataset(name: "${dataset}") { trainedModels { key version trainedAt } } }`,
    )
  ).dataset.trainedModels;

/** The communities have 288 assignments, so that 29 more are a tenth. */
const morePosts = (count) =>
  Array.from({ length: count }, (_, index) => ({
    user: "newcomer",
    resource: `new-${index}`,
    tags: ["jazz"],
    time: 1e6,
  }));

async function trainedDataset(name) {
  await folkscope.write(name, communityPosts());
  expect(await trainedOn(name)).toBe(1);
}

test("a model survives a restart, and is shared by the algorithms that need it", async () => {
  await trainedDataset("restart");
  const [answer, models] = [await recommend("restart"), await stored("restart")];
  await folkscope.restart();
  expect(await recommend("restart")).toEqual(answer);
  await recommend("restart", "recommender: { algorithm: THREE_L_MPR, beta: 0.2 }");
  expect(await stored("restart")).toEqual(models);
  expect(models).toMatchObject([{ key: expect.stringMatching(/^resource-topics .*topics=1000/) }]);
});

test("requests that arrive together, in several processes, train once", async () => {
  await folkscope.write("together", communityPosts());
  const { pool } = folkscope.store.database;
  // A slow store keeps the first training open until the other processes have started.
  await pool.query(`CREATE TABLE saves (key text);
    CREATE FUNCTION count_save() RETURNS trigger LANGUAGE plpgsql
      AS 'BEGIN INSERT INTO saves VALUES (NEW.key); PERFORM pg_sleep(2); RETURN NEW; END';
    CREATE TRIGGER count_save BEFORE INSERT ON trained_models FOR EACH ROW
      WHEN (NEW.chunk = 0) EXECUTE FUNCTION count_save()`);
  const query = recommendation("together");
  const responses = await Promise.all([
    ...[1, 2, 3].map(() => folkscope.request(query)),
    ...[1, 2].map(async () => JSON.parse((await folkscope.run(["query", query])).stdout)),
  ]);
  await pool.query("DROP TRIGGER count_save ON trained_models");
  for (const response of responses) expect(response).toEqual({ data: responses[0].data });
  expect((await pool.query("SELECT FROM saves")).rowCount).toBe(1);
});

test("a few new posts count at once, and their resources are folded in", async () => {
  await trainedDataset("fold");
  await folkscope.write("fold", [
    { user: "newcomer", resource: "song", tags: ["jazz", "fresh"], time: 1e6 },
    { user: "newcomer", resource: "pie", tags: ["baking"], time: 1e6 },
    { user: "other", resource: "tune", tags: ["jazz"], time: 1e6 },
  ]);
  const list = await recommend(
    "fold",
    `user: "newcomer", resource: "tune", first: 2, recommender: { algorithm: THREE_L }`,
  );
  expect(list).toEqual(
    ["jazz", "fresh"].map((name) => ({
      tag: { name },
      score: expect.closeTo(0.5),
      trainedOnVersion: 1,
    })),
  );
});

test("after a tenth more, a server answers from the old model while it trains a new one", async () => {
  await trainedDataset("grown");
  await folkscope.write("grown", morePosts(29));
  expect(await trainedOn("grown")).toBe(1);
  await eventually(() => trainedOn("grown")).toBe(2);
  expect(await stored("grown")).toMatchObject([{ version: 2 }]);
});

test("a command, which has no background, trains at once instead", async () => {
  await trainedDataset("command");
  await folkscope.write("command", morePosts(29));
  const { stdout } = await folkscope.run(["query", recommendation("command")]);
  expect(JSON.parse(stdout).data.dataset.recommendTags[0].trainedOnVersion).toBe(2);
  expect(await trainedOn("command")).toBe(2);
});

test("after half as much again, the old model is not used", async () => {
  await trainedDataset("outgrown");
  await folkscope.write("outgrown", morePosts(144));
  expect(await trainedOn("outgrown")).toBe(2);
});

test("a model from before the titles were imported is not used", async () => {
  await trainedDataset("titled");
  const titles = communityPosts().map(({ resource }) => ({
    kind: "resource",
    key: resource,
    title: `All about ${resource}`,
  }));
  await folkscope.write("titled", titles);
  expect(await trainedOn("titled")).toBe(2);
});

test("a model that has learnt from an erased user is not used, even from memory", async () => {
  await trainedDataset("erased");
  await folkscope.run([
    "query",
    `mutation { eraseUser(dataset: "erased", user: "code-user-0") { __typename } }`,
  ]);
  expect(await stored("erased")).toEqual([]);
  expect(await trainedOn("erased")).toBe(2);
});

test("trainRecommender trains on the current posts, once", async () => {
  await trainedDataset("ahead");
  await folkscope.write("ahead", morePosts(1));
  const train = (algorithm) =>
    folkscope.query(
      `mutation { trainRecommender(dataset: "ahead", recommender: { algorithm: ${algorithm} }) { version trainedAt } }`,
    );
  const first = await train("THREE_LT");
  expect(first.trainRecommender).toMatchObject([{ version: 2 }]);
  expect(await train("THREE_L")).toEqual(first);
  expect(await train("BLL")).toEqual({ trainRecommender: [] });
  expect(await trainedOn("ahead")).toBe(2);
});

test("a data set keeps its 32 latest models", async () => {
  await folkscope.write("many", communityPosts());
  for (let seed = 0; seed <= 32; seed++) {
    await recommend("many", `recommender: { algorithm: THREE_L, topics: 2, seed: ${seed} }`);
  }
  const seeds = (await stored("many")).map(({ key }) => Number(/seed=(\d+)/.exec(key)[1]));
  expect(new Set(seeds)).toEqual(new Set(Array.from({ length: 32 }, (_, index) => index + 1)));
});
