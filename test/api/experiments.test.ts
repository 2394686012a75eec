import { readFileSync } from "node:fs";
import { buildSchema } from "graphql";
import { beforeAll, describe, expect, it } from "vitest";
import { Random } from "../../src/basics/random.ts";
import { POST_PRESETS } from "../../src/simulation/post-presets.ts";
import { simulatePosts } from "../../src/simulation/simulate-posts.ts";
import { useFolkscope } from "../support/folkscope.ts";

const folkscope = useFolkscope();
const simulated = (seed) =>
  Array.from(
    simulatePosts({ ...POST_PRESETS.demo, posts: 1000, resources: 300, assignments: 3000, seed }),
    ({ user, resource, tags, time }) => ({
      user,
      resource,
      tags,
      time: 1e7 * Math.floor(time / 1e7),
    }),
  );
const [one, two] = [simulated(1), simulated(2)];
beforeAll(async () => {
  await folkscope.write("one", one);
  await folkscope.write("two", two);
});

const of = async (name, fields) =>
  (await folkscope.query(`{ dataset(name: "${name}") { ${fields} } }`)).dataset;
const mutate = async (field, variables = {}) => {
  const declared = variables.predictions ? "($predictions: [PredictionsInput!])" : "";
  return (await folkscope.query(`mutation ${declared} { done: ${field} }`, variables)).done;
};
const PITF = "{ algorithm: PITF, factors: 4, epochs: 3 }";

it("describes each metric that the schema has", async () => {
  const schema = buildSchema(readFileSync("schema.graphql", "utf8"));
  const { metrics } = await folkscope.query("{ metrics { metric name explanation } }");
  expect(metrics.map(({ metric }) => metric)).toEqual(
    schema
      .getType("Metric")
      .getValues()
      .map(({ name }) => name),
  );
  expect(metrics.map(({ name }) => name)).toEqual(
    Object.keys(schema.getType("Metrics").getFields()),
  );
});

describe("an experiment on two data sets with three seeds", () => {
  let experiment, predictions;
  beforeAll(async () => {
    predictions = [];
    for (const dataset of ["one", "two"]) {
      const { split } = await of(
        dataset,
        "split { posts(side: TEST, first: 200) { user resource tags } }",
      );
      // Seed 1 is always right and seed 2 never.
      const wrong = split.posts.map((post) => ({ ...post, tags: ["wrong"] }));
      predictions.push(
        ...[split.posts, wrong].map((lists, index) => ({
          dataset,
          label: "MINE",
          seed: index + 1,
          lists,
        })),
      );
    }
    experiment = await mutate(
      `runExperiment(datasets: ["one", "two"], recommenders: [{ algorithm: MP_UR }, ${PITF}], seeds: 3,
        search: { grid: [{ setting: "beta", values: [0.2, 0.8] }] }, predictions: $predictions) {
        manifest latex: table(format: LATEX) long: table(of: LONG, format: CSV, k: 1, measures: [{ metric: MRR, k: 1 }])
        evaluations { dataset run { id } results { method seed metrics(k: 10) { mrr } }
          comparisons(metric: MRR, k: 10) { first second }
          findings { methods { label seeds metrics(k: 10) { mrr } deviations(k: 10) { mrr } } } } }`,
      { predictions },
    );
  });

  it("takes each method's seeds together", () => {
    const { results, findings, comparisons } = experiment.evaluations[1];
    const bySeed = results.slice(1).map(({ metrics }) => metrics.mrr);
    expect(new Set(bySeed).size).toBe(3);
    expect(findings.methods).toMatchObject([
      { label: "MP_UR", seeds: [], deviations: null },
      {
        seeds: [1, 2, 3],
        metrics: { mrr: expect.closeTo((bySeed[0] + bySeed[1] + bySeed[2]) / 3, 12) },
      },
      { label: "MINE", seeds: [1, 2], metrics: { mrr: 0.5 }, deviations: { mrr: Math.sqrt(0.5) } },
    ]);
    expect(comparisons).toHaveLength(3);
  });

  it("gives one table for LaTeX, and one value in each row of CSV", () => {
    expect(experiment.latex).toMatch(
      /multicolumn\{4\}\{c\}\{one\} & \\multicolumn\{4\}\{c\}\{two\}[^]*\\pm0.707/,
    );
    const lines = experiment.long.trim().split("\n");
    expect(lines[0]).toBe("Data set,Recommender,Seed,Metric,k,Value");
    expect(lines).toContain("two,MINE,1,MRR,1,1");
    expect(lines).toHaveLength(1 + 2 * (1 + 3 + 2) * 7);
  });

  it("repeats from one manifest under other names, and names the lists that differ", async () => {
    await folkscope.write("copy", two);
    const again = predictions.map((lists) => ({
      ...lists,
      ...(lists.dataset === "two" && { dataset: "copy", seed: 3 - lists.seed }),
    }));
    const { repeatExperiment } = await folkscope.query(
      `query ($manifest: String!, $again: [PredictionsInput!]) {
        repeatExperiment(datasets: ["copy", "one"], manifest: $manifest, predictions: $again) {
          evaluations { matchesManifest differingResults manifestVersion } } }`,
      { manifest: experiment.manifest.replace(/"version": ".*"/, '"version": "0.0.9"'), again },
    );
    expect(repeatExperiment.evaluations).toEqual([
      {
        matchesManifest: false,
        differingResults: ["MINE:seed=1", "MINE:seed=2"],
        manifestVersion: "0.0.9",
      },
      { matchesManifest: true, differingResults: [], manifestVersion: "0.0.9" },
    ]);
  });

  it.each([
    ['datasets: ["one", "one"]', /each data set once/],
    ['datasets: ["one", "three"]', /three/],
    ['datasets: ["one"], seeds: 2', /`seeds` would change nothing/],
    ['datasets: ["one"], seeds: 21', /can have 20 seeds/],
    [
      'datasets: ["one", "two"], predictions: [{ label: "X", lists: [] }]',
      /must name their dataset/,
    ],
    [
      'datasets: ["one", "two"], predictions: [{ label: "X", dataset: "one", lists: [] }]',
      /missing for "two"/,
    ],
    [
      'datasets: ["one"], predictions: [{ label: "X", lists: [] }, { label: "X", lists: [] }]',
      /own label or seed/,
    ],
    ['datasets: ["one"], predictions: [{ label: "MP", seed: 2, lists: [] }]', /label of their own/],
  ])("refuses %s", async (args, message) => {
    await expect(
      mutate(`runExperiment(${args}, recommenders: [{ algorithm: MP }]) { manifest }`),
    ).rejects.toThrow(message);
  });
});

it("trains once what does not depend on the seed", async () => {
  const { evaluate } = await of(
    "one",
    `evaluate(recommenders: [{ algorithm: THREE_LT_MPR, topics: 5 }], seeds: 2,
      search: { grid: [{ setting: "beta", values: [0.1, 0.9] }] }) { results { settings trials { settings } } }`,
  );
  const [first, second] = evaluate.results;
  expect(second).toEqual({ settings: { ...first.settings, seed: 2 }, trials: first.trials });
  expect(first.trials.map(({ settings }) => settings.seed)).toEqual([1, 1]);
});

it("repeats a manifest that names no rule for ties in the order of import", async () => {
  const { evaluate } = await of(
    "one",
    "evaluate(recommenders: [{ algorithm: MP_R }], protocol: { ties: IMPORT_ORDER }) { manifest }",
  );
  const released = JSON.stringify(JSON.parse(evaluate.manifest), (key, value) =>
    ["ties", "tieSeed", "seeds"].includes(key) ? undefined : value,
  );
  expect(
    await of("one", `repeatEvaluation(manifest: ${JSON.stringify(released)}) { matchesManifest }`),
  ).toEqual({
    repeatEvaluation: { matchesManifest: true },
  });
});

it("says beside its zeros that a recommender had nothing to work on", async () => {
  await folkscope.write(
    "new",
    [1, 2].map((time) => ({ user: "ann", resource: `r${time}`, tags: ["a"], time })),
  );
  const { evaluate } = await of(
    "new",
    "evaluate(recommenders: [{ algorithm: MP_R }, { algorithm: CONTENT }, { algorithm: MP }]) { results { notice } table(format: CSV) }",
  );
  expect(evaluate.results.map(({ notice }) => notice)).toEqual([
    expect.stringMatching(/no tag at all.*No test post's resource has training posts/),
    expect.stringMatching(/No test post has a title or a description/),
    null,
  ]);
  expect(evaluate.table).toMatch(/^MP_R,0,.*,recommended nothing$/m);
});

it("gives the validation split on which a search scores its trials", async () => {
  const { split, validation } = await of(
    "one",
    "split { trainingPosts } validation: split(validation: true) { trainingPosts testPosts }",
  );
  expect(validation.trainingPosts + validation.testPosts).toBe(split.trainingPosts);
});

describe("stored runs", () => {
  const FINDINGS = `testPosts tiedTestPosts table(intervals: true) comparisons(metric: MAP, k: 10) { pValue }
    byHistory: table(of: BY_HISTORY_LENGTH, bins: [3, 8], intervals: true)
    groups(by: HISTORY_LENGTH, bins: [3, 8]) { name findings { testPosts methods { interval(metric: F1, k: 5) { low high } } } }`;
  const run = (recommenders, protocol = "{}") =>
    mutate(`runEvaluation(dataset: "changing", recommenders: [${recommenders}], protocol: ${protocol}) {
      run { id } findings { ${FINDINGS} } }`);
  const compare = async (runs, fields) =>
    (
      await of(
        "changing",
        `compareRuns(ids: [${runs.map((one) => one.run.id).join()}]) { ${fields} }`,
      )
    ).compareRuns;
  const [MP, BLL] = ["{ algorithm: MP }", "{ algorithm: BLL }"];
  let both, first, second, earlier;
  beforeAll(async () => {
    await folkscope.write("changing", new Random(1).shuffle([...one]));
    // A time cut has the same test posts under both rules for ties, but in another order.
    both = await run(`${MP}, ${BLL}`, "{ split: TIME_CUT }");
    first = await run(MP, "{ split: TIME_CUT }");
    second = await run(BLL, "{ split: TIME_CUT, ties: IMPORT_ORDER }");
    earlier = await run(MP);
    await mutate(
      'savePost(dataset: "changing", post: { user: "sim-user-1", resource: "late", tags: ["new"] }) { id }',
    );
  });

  it("keep their intervals, tests and groups when the data set changes", async () => {
    const stored = await of("changing", `run(id: ${both.run.id}) { findings { ${FINDINGS} } }`);
    expect(stored.run.findings).toEqual(both.findings);
    expect(both.findings.groups.map(({ name }) => name)).toEqual([
      "0–2 posts",
      "3–7 posts",
      "8+ posts",
    ]);
    expect(earlier.findings.tiedTestPosts).toBeGreaterThan(0);
  });

  it("are tested against each other post by post", async () => {
    const tests =
      "comparisons(metric: MAP, k: 10) { difference pValue } methods { interval(metric: MAP, k: 10) { low } }";
    expect(await compare([first, second], tests)).toEqual(await compare([both], tests));
    const { table } = await compare([first, second], "table");
    expect(table).toMatch(new RegExp(`BLL \\(run ${second.run.id}\\)[^]*Another protocol`));
  });

  it("are not compared across test sets, and refuse what they do not hold", async () => {
    await expect(compare([earlier, await run(MP)], "table")).rejects.toMatchObject({
      code: "CONFLICT",
    });
    await expect(compare([first], "table(of: POSTS)")).rejects.toThrow(
      "needs the recommended tags",
    );
    await expect(compare([first], "table(k: 11)")).rejects.toThrow("lists of 10 tags");
  });

  it("go with an erased user", async () => {
    const chunks = async () =>
      (
        await folkscope.store.database.pool.query("SELECT FROM run_outcomes WHERE run_id = $1", [
          both.run.id,
        ])
      ).rowCount;
    expect(await chunks()).toBe(2);
    await mutate('eraseUser(dataset: "changing", user: "sim-user-2") { posts }');
    expect(await chunks()).toBe(0);
    await expect(compare([both], "table")).rejects.toMatchObject({ code: "NOT_FOUND" });
  });
});
