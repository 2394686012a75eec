import { expect, test } from "vitest";
import { calibrationOf } from "../../src/evaluation/calibration.ts";
import { rankTests } from "../../src/evaluation/rankings.ts";
import { testSetOf } from "../../src/evaluation/test-set.ts";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { defineAlgorithm } from "../../src/recommenders/algorithm.ts";

const post = (user, resource, time, title, tags = ["a"]) => ({ user, resource, time, title, tags });

test("a test post's text reaches a recommender in its own request, and nowhere else", () => {
  // The posts at time 9 are tested. The resources show copies of the first title given.
  const folksonomy = buildFolksonomy([
    post("ann", "r1", 9, "Secret of Ann"),
    post("cat", "r1", 1, "Open"),
    post("dan", "r2", 9, "Secret of Dan"),
    post("bob", "r2", 9),
    post("eve", "r2", 1),
    ...["ann", "bob", "dan"].map((user) => post(user, "r0", 0, "Old")),
  ]);
  const asked = {};
  let readable;
  const spy = defineAlgorithm({
    name: "SPY",
    settings: {},
    scorer(training) {
      const { titles, postTexts } = training.data.vocabulary;
      readable = [titles, postTexts.titles]
        .map(({ bytes }) => Buffer.from(bytes).toString())
        .join();
      return {
        score({ user, resource, content }) {
          asked[training.users.nameOf(user)] = [content.title, training.titleOf(resource)];
        },
      };
    },
  });
  rankTests(testSetOf(folksonomy), spy);
  expect(asked).toEqual({
    ann: ["Secret of Ann", "Open"],
    bob: ["", ""],
    dan: ["Secret of Dan", ""],
  });
  expect(readable).toContain("Open");
  expect(readable).not.toContain("Secret");
});

test("calibration and coverage of two lists, worked out by hand", () => {
  const folksonomy = buildFolksonomy([
    post("ann", "r0", 0, "", ["a", "b", "c"]),
    post("bob", "r0", 0),
    post("ann", "r1", 1, "", ["a", "c"]),
    post("bob", "r1", 1, "", ["b"]),
  ]);
  const testSet = testSetOf(folksonomy);
  const tags = Int32Array.of(0, 1, 0, 1);
  expect(calibrationOf(testSet, { depth: 2, tags }, 2)).toBeNull();
  // Ann takes the tag of 0.75 and leaves that of 0.25. Bob leaves one of 0.25 and takes that of 0.125.
  const probabilities = Float32Array.of(0.75, 0.25, 0.25, 0.125);
  const { error, bins, thresholds } = calibrationOf(testSet, { depth: 2, tags, probabilities }, 2);
  expect(error).toBe((0.25 + 0.5 + 0.875) / 4);
  expect(bins[2]).toEqual({ from: 0.2, to: 0.3, tags: 2, meanProbability: 0.25, precision: 0 });
  expect(thresholds[5]).toEqual({
    minProbability: 0.5,
    precision: 1,
    recall: 1 / 3,
    postCoverage: 0.5,
    tagsPerPost: 0.5,
  });
  expect(thresholds[9].precision).toBeNull();
});
