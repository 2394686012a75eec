import pLimit from "p-limit";
import { emptyRankings } from "../../evaluation/rankings.ts";
import type { RecommenderSpec } from "../../recommenders/registry.ts";
import { currentSnapshot } from "../current-snapshot.ts";
import type { Services } from "../services.ts";
import { datasetOfShard, requireSameData, type ShardKind, type Shards } from "../shards.ts";
import type { Caller } from "../workers.ts";
import { testSetWithId, type IdentifiedTestSet, type TestSetId } from "./current-test-set.ts";
import type { Ranked, TestRange } from "./predict.ts";
import { together } from "./progress.ts";
import { rankHere } from "./rank-here.ts";
import { groupsSharingModels, needsNoTraining } from "./shared-models.ts";

/** Fewer test posts would take less time than their way through the queue. */
const MIN_TESTS_IN_RANGE = 512;
/** Each process that takes a range builds the recommender's indexes, so a search's trials share this number. */
const MAX_RANGES_OF_ALGORITHM = 32;

/** The recommenders that share a model on all test posts, or one with no model on a range of them. */
interface Shard {
  readonly specs: readonly RecommenderSpec[];
  readonly range?: TestRange;
}

export const rankingShard: ShardKind<Shard & { id: TestSetId; depth: number }, Ranked[]> = {
  name: "rank test posts",
  async run(context, { id, specs, depth, range }) {
    const snapshot = await currentSnapshot(context, await datasetOfShard(context, id.dataset));
    requireSameData(snapshot.version, id.dataset.version);
    return rankHere(context, await testSetWithId(context, snapshot, id), specs, depth, range);
  },
};

/** The same lists as `rankHere` gives, from whichever processes take the job's shards. */
export async function rankInShards(
  context: Services & Caller & { shards: Shards },
  testSet: IdentifiedTestSet,
  specs: readonly RecommenderSpec[],
  depth: number,
): Promise<Ranked[]> {
  const testCount = testSet.tests.user.length;
  const shards = shardsOf(specs, testCount);
  const fewAtOnce = pLimit(context.workers.threads);
  const answers = await together(shards, context, async (shard, own) => {
    const input = { id: testSet.id, depth, ...shard };
    const answer = await context.shards.ask(rankingShard, input, own.progress);
    return answer ?? fewAtOnce(() => rankHere(own, testSet, shard.specs, depth, shard.range));
  });
  return specs.map((spec) => {
    const ranges = shards.flatMap(
      (shard, index) => answers[index][shard.specs.indexOf(spec)] ?? [],
    );
    return joined(ranges, testCount, depth);
  });
}

/** No model is trained twice or sent anywhere. Trained recommenders come first, since they take longest. */
function shardsOf(specs: readonly RecommenderSpec[], testCount: number): Shard[] {
  const untrained = specs.filter(needsNoTraining);
  return [
    ...groupsSharingModels(specs).map((group) => ({ specs: group })),
    ...untrained.flatMap((spec) => {
      const alike = untrained.filter(({ algorithm }) => algorithm === spec.algorithm).length;
      const ranges = rangesOf(testCount, Math.max(1, Math.floor(MAX_RANGES_OF_ALGORITHM / alike)));
      return ranges.map((range) => ({ specs: [spec], range }));
    }),
  ];
}

function rangesOf(testCount: number, most: number): TestRange[] {
  const count = Math.min(most, Math.ceil(testCount / MIN_TESTS_IN_RANGE));
  const startOf = (index: number): number => Math.floor((index * testCount) / count);
  return Array.from({ length: count }, (_, index) => [startOf(index), startOf(index + 1)]);
}

function joined(ranges: readonly Ranked[], testCount: number, depth: number): Ranked {
  // Only trained recommenders have probabilities, and those are never asked in ranges.
  if (ranges.length === 1) return ranges[0];
  const rankings = emptyRankings(testCount, depth);
  let [end, predictionSeconds, workingBytes] = [0, 0, 0];
  for (const range of ranges) {
    rankings.tags.set(range.rankings.tags, end);
    end += range.rankings.tags.length;
    predictionSeconds += range.costs.predictionSeconds;
    workingBytes = Math.max(workingBytes, range.costs.workingBytes);
  }
  return { ...ranges[0], rankings, costs: { ...ranges[0].costs, predictionSeconds, workingBytes } };
}
