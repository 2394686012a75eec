import { FolkscopeError } from "../../basics/errors.ts";
import { defineTask } from "../../compute/task.ts";
import type { Predictions } from "../../evaluation/predictions.ts";
import { rankTests, tagNamesOf, topOf } from "../../evaluation/rankings.ts";
import { splitPost } from "../../evaluation/split-post.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import type { Algorithm } from "../../recommenders/algorithm.ts";

/**
 * Runs the algorithm that a user's module exports, on a thread so that it can be cancelled. Only the
 * command line loads modules: the API is given the resulting lists.
 */
export const ownAlgorithmTask = defineTask({
  module: import.meta.url,
  name: "own algorithm",
  lane: "heavy",
  async run({
    url,
    testSet,
    depth,
  }: {
    url: string;
    testSet: TestSet;
    depth: number;
  }): Promise<Predictions> {
    const { default: exported } = (await import(url)) as { default?: Partial<Algorithm> };
    if (typeof exported?.name !== "string" || typeof exported.scorer !== "function") {
      const problem = "its default export must be an algorithm, with a name and a scorer.";
      throw new FolkscopeError("BAD_FILE", `${url}: ${problem}`);
    }
    const rankings = rankTests(testSet, { settings: {}, ...exported } as Algorithm, {}, depth);
    return {
      label: exported.name,
      lists: Array.from(testSet.tests.user, (_, test) => {
        const { user, resource } = splitPost(testSet.training.vocabulary, testSet.tests, test);
        return { user, resource, tags: tagNamesOf(testSet, rankings, topOf(rankings, test)) };
      }),
    };
  },
});
