import { beforeAll, describe, expect, it } from "vitest";
import { metricsAt, rankTests, testSetOf, validationSetOf } from "../../src/evaluation/index.ts";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { algorithmNamed } from "../../src/recommenders/registry.ts";
import { POST_PRESETS } from "../../src/simulation/post-presets.ts";
import { simulatePosts } from "../../src/simulation/simulate-posts.ts";
import { useFolkscope } from "../support/folkscope.ts";

const folkscope = useFolkscope({ FOLKSCOPE_THREADS: "3" });
const posts = Array.from(simulatePosts(POST_PRESETS.demo), ({ user, resource, tags, time }) => ({
  user,
  resource,
  tags,
  time,
}));
const demo = buildFolksonomy(posts);
beforeAll(() => folkscope.write("demo", posts));

async function evaluate(args, fields, { dataset = "demo", options = {} } = {}) {
  const query = `{ dataset(name: "${dataset}") { evaluate(${args}) { ${fields} } } }`;
  return (await folkscope.query(query, {}, options)).dataset.evaluate;
}
const BLL_C = "recommenders: [{ algorithm: BLL_C }]";
const post = (user, resource, time, tags) => ({ user, resource, time, tags: tags.split(" ") });

describe("evaluate", () => {
  it("gives results that can be checked by hand, down to each test post", async () => {
    await folkscope.write("small", [
      post("ann", "r1", 1, "a b"),
      post("ann", "r2", 2, "b c"),
      post("bob", "r2", 3, "c"),
    ]);
    const fields = `testPosts split { trainingPosts laterPosts posts(side: TRAINING, offset: 1) { user tags } }
      results { metrics(k: 2) { precision recall mrr } breakdown(by: RESOURCE, k: 2) { group testPosts }
        posts { post { user resource tags postedAt } historyLength laterPosts recommended(k: 2) } }`;
    expect(
      await evaluate("recommenders: [{ algorithm: MP_UR }]", fields, { dataset: "small" }),
    ).toEqual({
      testPosts: 1,
      split: { trainingPosts: 2, laterPosts: 1, posts: [{ user: "bob", tags: ["c"] }] },
      results: [
        {
          metrics: { precision: 0.5, recall: 0.5, mrr: 1 },
          breakdown: [{ group: "known resource", testPosts: 1 }],
          posts: [
            {
              post: {
                user: "ann",
                resource: "r2",
                tags: ["b", "c"],
                postedAt: "1970-01-01T00:00:02.000Z",
              },
              historyLength: 1,
              laterPosts: 1,
              recommended: ["c", "a"],
            },
          ],
        },
      ],
    });
  });

  it("passes on that an algorithm fell back to another", async () => {
    await folkscope.write("tiny", [post("ann", "r1", 1, "a"), post("ann", "r2", 2, "a")]);
    const args = "recommenders: [{ algorithm: LEARNED }]";
    const { results, table } = await evaluate(args, "results { notice } table", {
      dataset: "tiny",
    });
    expect(results[0].notice).toContain("BLL_AC_MPR");
    expect(table).toContain(`LEARNED: ${results[0].notice}`);
  });

  it("takes any k, also from a variable in a fragment", async () => {
    const query = `query ($k: Int!) { dataset(name: "demo") { evaluate(recommenders: [{ algorithm: MP }]) { results { ...at } } } }
      fragment at on RecommenderResult { metrics(k: $k) { recall } }`;
    const recall = async (k) =>
      (await folkscope.query(query, { k })).dataset.evaluate.results[0].metrics.recall;
    const testSet = testSetOf(demo);
    const lists = rankTests(testSet, algorithmNamed("MP"), {}, 500);
    expect(await recall(50)).toBe(metricsAt(testSet, lists, 50).recall);
    expect(await recall(2 ** 31 - 1)).toBe(metricsAt(testSet, lists, 500).recall);
    await expect(recall(0)).rejects.toThrow("k must be a whole number from 1 up, but is 0");
  });

  it("gives the library's digits under each part of a protocol", async () => {
    const protocol = {
      split: "PER_USER_SHARE",
      testShare: 0.3,
      core: 2,
      minUserPosts: 9,
      sample: { share: 0.8, seed: 4 },
    };
    const written = JSON.stringify(protocol).replaceAll('"', "");
    const { results } = await evaluate(
      `${BLL_C}, protocol: ${written}`,
      "results { metrics(k: 5) { f1 map } }",
    );
    const testSet = testSetOf(demo, protocol);
    const { f1, map } = metricsAt(testSet, rankTests(testSet, algorithmNamed("BLL_C")), 5);
    expect(results[0].metrics).toEqual({ f1, map });
  });

  it("trains a shared model once, and computes nothing again until the data changes", async () => {
    await folkscope.write("changing", posts.slice(0, 500));
    const run = () =>
      evaluate(
        "recommenders: [{ algorithm: THREE_L, topics: 20 }, { algorithm: THREE_LT_MPR, topics: 20 }]",
        "testPosts results { seconds trainingSeconds modelBytes workingBytes }",
        { dataset: "changing" },
      );
    const first = await run();
    expect(Math.min(...Object.values(first.results[0]))).toBeGreaterThan(0);
    expect(first.results[1].trainingSeconds).toBe(first.results[0].trainingSeconds);
    expect(await run()).toEqual(first);
    await folkscope.write("changing", [post("new", "r1", 1, "a"), post("new", "r2", 2, "a")]);
    expect((await run()).testPosts).toBe(first.testPosts + 1);
  });

  it("recommends the same whatever tags the test posts have", async () => {
    const latest = new Set(new Map(posts.map((post) => [post.user, post])).values());
    await folkscope.write(
      "altered",
      posts.map((post) => (latest.has(post) ? { ...post, tags: ["secret"] } : post)),
    );
    const args = `recommenders: [{ algorithm: THREE_LT_MPR, topics: 20 }, { algorithm: FOLKRANK }]`;
    const fields = "results { posts(first: 120) { recommended } }";
    expect(await evaluate(args, fields, { dataset: "altered" })).toEqual(
      await evaluate(args, fields),
    );
  });

  it("chooses settings by their score on the validation split", async () => {
    const { results } = await evaluate(
      `recommenders: [{ algorithm: MP_UR }, { algorithm: MP }], search: { grid: [{ setting: "beta", values: [0, 0.6, 1] }] }`,
      "results { settings trials { settings score } }",
    );
    const validation = validationSetOf(testSetOf(demo));
    const trials = [0, 0.6, 1].map((beta) => ({
      settings: { beta },
      score: metricsAt(validation, rankTests(validation, algorithmNamed("MP_UR"), { beta }), 10)
        .map,
    }));
    const [best] = trials.toSorted((left, right) => right.score - left.score);
    expect(results).toEqual([
      { settings: best.settings, trials },
      { settings: {}, trials: [] },
    ]);
  });

  it("scores and compares predictions beside its own recommenders", async () => {
    const { dataset } = await folkscope.query(
      `{ dataset(name: "demo") { split { posts(side: TEST, first: 200) { user resource tags } } } }`,
    );
    const { evaluate } = (
      await folkscope.query(
        `query ($lists: [PredictedListInput!]!) { dataset(name: "demo") {
          evaluate(${BLL_C}, predictions: [{ label: "oracle", lists: $lists }]) {
            externalResults { label missingLists metrics(k: 5) { ndcg } interval(metric: NDCG, k: 5) { low } }
            comparisons(metric: MAP, k: 10, baseline: "BLL_C") { first second pValue isSignificant }
          } } }`,
        { lists: dataset.split.posts },
      )
    ).dataset;
    expect(evaluate).toEqual({
      externalResults: [
        { label: "oracle", missingLists: 0, metrics: { ndcg: 1 }, interval: { low: 1 } },
      ],
      comparisons: [{ first: "oracle", second: "BLL_C", pValue: 0.0001, isSignificant: true }],
    });
  });

  it("stops training when the client leaves", async () => {
    const endless = [1, 2, 3].map(
      (seed) => `{ algorithm: PITF, epochs: 1000, factors: 512, seed: ${seed} }`,
    );
    const options = { signal: AbortSignal.timeout(300) };
    await expect(
      evaluate(`recommenders: [${endless.join()}]`, "testPosts", { options }),
    ).rejects.toThrow(/abort/i);
    expect(await evaluate("recommenders: [{ algorithm: GIRP }]", "testPosts")).toEqual({
      testPosts: 120,
    });
  });

  it.each([
    ["recommenders: []", "testPosts", "BAD_USER_INPUT", /at least one recommender/],
    [
      "recommenders: [{ algorithm: MP, beta: 0.1 }]",
      "testPosts",
      "BAD_USER_INPUT",
      /no setting "beta"/,
    ],
    [
      `recommenders: [${"{ algorithm: MP }".repeat(65)}]`,
      "testPosts",
      "LIMIT_EXCEEDED",
      /64 recommenders/,
    ],
    [
      `${BLL_C}, protocol: { cutAt: "1999-01-01" }`,
      "testPosts",
      "INSUFFICIENT_DATA",
      /0 to train on/,
    ],
    [BLL_C, 'table(baseline: "BLL")', "BAD_USER_INPUT", /Did you mean "BLL_C"/],
    [BLL_C, "table(confidence: 95)", "BAD_USER_INPUT", /from 0.5 to 0.999, but is 95/],
    [BLL_C, "precisionRecallPlot(k: 101)", "LIMIT_EXCEEDED", /at most 100/],
  ])("refuses bad input (%#)", async (args, fields, code, message) => {
    await expect(evaluate(args, fields)).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  });
});

describe("a stored run", () => {
  const repeat = async (name, manifest) =>
    (
      await folkscope.query(
        `query ($name: String!, $manifest: String!) { dataset(name: $name) {
          repeatEvaluation(manifest: $manifest) { matchesManifest results { metrics(k: 5) { f1 } } } } }`,
        { name, manifest },
      )
    ).dataset.repeatEvaluation;
  let run, results;
  beforeAll(async () => {
    ({ run, results } = (
      await folkscope.query(`mutation { runEvaluation(dataset: "demo", ${BLL_C}, protocol: { cutAt: "2011-01-01" }) {
        run { id manifest } results { metrics(k: 5) { f1 } } } }`)
    ).runEvaluation);
  });

  it("repeats on the same posts under another name", async () => {
    await folkscope.write("copy", posts);
    expect(await repeat("copy", run.manifest)).toEqual({ matchesManifest: true, results });
  });

  it("notices other settings, other data and other files", async () => {
    const edited = run.manifest.replace('"beta": 0.5', '"beta": 0.9');
    expect(await repeat("demo", edited)).toMatchObject({ matchesManifest: false });
    await folkscope.write("fewer", posts.slice(1));
    await expect(repeat("fewer", run.manifest)).rejects.toMatchObject({ code: "CONFLICT" });
    for (const text of ["", "null", "{}", run.manifest.replace("TIME_CUT", "CUT")]) {
      await expect(repeat("demo", text)).rejects.toThrow("not the manifest of an evaluation");
    }
  });

  it("survives a restart, until it is deleted", async () => {
    await folkscope.restart();
    const runs = async (ids = null) =>
      (
        await folkscope.query(
          `{ dataset(name: "demo") { runs(ids: ${JSON.stringify(ids)}) { id manifest results { metrics(k: 5) { f1 } } } } }`,
        )
      ).dataset.runs;
    expect(await runs()).toEqual([{ ...run, results }]);
    expect([await runs([run.id]), await runs([])]).toEqual([[{ ...run, results }], []]);
    await folkscope.query(`mutation { deleteRun(dataset: "demo", id: ${run.id}) }`);
    expect(await runs()).toEqual([]);
  });
});
