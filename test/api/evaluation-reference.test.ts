import { beforeAll, describe, expect, it } from "vitest";
import { readRecords } from "../support/read-records.ts";
import { useFolkscope } from "../support/folkscope.ts";
import { dataPath, expected, hasSharedData } from "../support/shared-data.ts";

describe.runIf(hasSharedData)("on the public data sets, through the API", () => {
  const folkscope = useFolkscope();
  const select = async (name, fields) =>
    (await folkscope.query(`{ dataset(name: "${name}") { ${fields} } }`)).dataset;

  describe.each(["bibsonomy-core3", "lastfm", "movielens-small"])("%s", (name) => {
    beforeAll(() => folkscope.import(name, dataPath(name)));

    it("has the reference statistics", async () => {
      expect(await select(name, "statistics { users resources tags posts assignments }")).toEqual({
        statistics: expected(`recommenders-${name}`).statistics,
      });
    });

    it("gives every deterministic algorithm its reference results to ±0.002", async () => {
      const reference = expected(`recommenders-${name}`);
      const recommenders = Object.keys(reference.metrics).map(
        (algorithm) => `{ algorithm: ${algorithm} }`,
      );
      const { evaluate } = await select(
        name,
        `evaluate(recommenders: [${recommenders.join()}], protocol: { ties: IMPORT_ORDER }) { testPosts results { algorithm
          at5: metrics(k: 5) { precision recall f1 } at10: metrics(k: 10) { mrr mrrAllTags map ndcg } } }`,
      );
      expect(evaluate.testPosts).toBe(reference.testPosts);
      const misses = evaluate.results.flatMap((result) =>
        Object.entries(reference.metrics[result.algorithm]).flatMap(([measure, wanted]) => {
          const [metric, k] = measure.split("@");
          const value = result[`at${k}`][metric];
          return Math.abs(value - wanted) <= 0.002
            ? []
            : [[result.algorithm, measure, value, wanted]];
        }),
      );
      expect(misses).toEqual([]);
    });
  });

  it("tests bibsonomy-core3 on the posts that its authors chose", async () => {
    const { split } = await select(
      "bibsonomy-core3",
      "split(protocol: { ties: IMPORT_ORDER }) { posts(side: TEST, first: 1000) { user resource tags } }",
    );
    const { records } = await readRecords(dataPath("bibsonomy-core3", "bib_sample_test.txt"));
    const lines = (posts) =>
      new Set(posts.map(({ user, resource, tags }) => [user, resource, tags].join()));
    expect(lines(split.posts)).toEqual(lines(records));
    expect(split.posts).toHaveLength(788);
  });
});
