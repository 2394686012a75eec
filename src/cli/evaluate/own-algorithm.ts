import { FolkscopeError } from "../../basics/errors.ts";
import { defineTask } from "../../compute/task.ts";
import type { Predictions } from "../../evaluation/predictions.ts";
import { rankTests, tagNamesOf, topOf } from "../../evaluation/rankings.ts";
import { splitPost } from "../../evaluation/split-post.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import type { Algorithm } from "../../recommenders/algorithm.ts";

interface OwnAlgorithmInput {
  readonly url: string;
  readonly testSet: TestSet;
  readonly depth: number;
  /** An algorithm with a setting `seed` is run this many times. */
  readonly seeds: number;
}

/**
 * Runs the algorithm that a user's module exports, on a thread so that it can be cancelled. Only the
 * command line loads modules: the API is given the resulting lists.
 */
export const ownAlgorithmTask = defineTask({
  module: import.meta.url,
  name: "own algorithm",
  lane: "heavy",
  async run({ url, testSet, depth, seeds }: OwnAlgorithmInput): Promise<Predictions[]> {
    const { default: exported } = (await import(url)) as { default?: Partial<Algorithm> };
    if (typeof exported?.name !== "string" || typeof exported.scorer !== "function") {
      const problem = "its default export must be an algorithm, with a name and a scorer.";
      throw new FolkscopeError("BAD_FILE", `${url}: ${problem}`);
    }
    const algorithm = { settings: {}, ...exported } as Algorithm;
    const isRepeated = seeds > 1 && "seed" in algorithm.settings;
    return Array.from({ length: isRepeated ? seeds : 1 }, (_, index) => {
      const seed = isRepeated ? index + 1 : undefined;
      const rankings = rankTests(testSet, algorithm, { seed }, depth);
      const lists = Array.from(testSet.tests.user, (_, test) => {
        const { user, resource } = splitPost(testSet.training.vocabulary, testSet.tests, test);
        return { user, resource, tags: tagNamesOf(testSet, rankings, topOf(rankings, test)) };
      });
      return { label: algorithm.name, seed, lists };
    });
  },
});
