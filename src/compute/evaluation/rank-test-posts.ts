import pLimit from "p-limit";
import { FolkscopeError } from "../../basics/errors.ts";
import { DEFAULT_DEPTH } from "../../evaluation/rankings.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { Names } from "../../folksonomy/names.ts";
import { algorithmNamed, type RecommenderSpec } from "../../recommenders/registry.ts";
import { requireSuitable } from "../../recommenders/training.ts";
import { currentSnapshot } from "../current-snapshot.ts";
import type { ComputeContext } from "../services.ts";
import { requireUnchanged, runAnywhere, type ShardKind } from "../shards.ts";
import { splitSnapshot, type IdentifiedTestSet, type TestSetId } from "./current-test-set.ts";
import { groupsSharingModels, joinRanges, rangesFor } from "./divide-work.ts";
import { predict, type Ranked, type TestRange } from "./predict.ts";
import { together, withProgressRange } from "./progress.ts";
import { train } from "./train.ts";

/** Without a limit, an evaluation with many seeds would hold all its models in memory at once. */
const GROUPS_AT_ONCE = 8;
/** Test posts × tags in a list × results: a gibibyte of lists. */
const MAX_LIST_ENTRIES = 2 ** 28;

/** A group of recommenders, to be asked about all test posts or about a range of them. */
interface RankingWork {
  readonly group: readonly RecommenderSpec[];
  readonly depth: number;
  readonly range: TestRange | undefined;
}

/**
 * Each recommender's lists of `depth` tags. Recommenders that share a model are ranked as one group,
 * whose lists are cached. In a job, the groups are handed to all processes as shards.
 */
export async function rankTestPosts(
  context: ComputeContext,
  testSet: IdentifiedTestSet,
  specs: readonly RecommenderSpec[],
  depth: number,
): Promise<Ranked[]> {
  const training = new Folksonomy(testSet.training);
  for (const { algorithm } of specs) requireSuitable(algorithmNamed(algorithm), training);
  const limited = pLimit(Math.max(GROUPS_AT_ONCE, context.workers.threads));

  const rankGroup = async (
    context: ComputeContext,
    group: RecommenderSpec[],
  ): Promise<Ranked[]> => {
    const ranges = context.shards && rangesFor(group, specs, testSet.tests.user.length);
    const byRange = await together(ranges ?? [undefined], context, (range, own) => {
      const work = { group, depth, range };
      return runAnywhere(own, rankingShard, { ...testSet.id, ...work }, () =>
        limited(() => trainAndPredict(own, testSet, work)),
      );
    });
    return byRange.length > 1 ? [joinRanges(byRange.flat())] : byRange[0];
  };

  const groups = groupsSharingModels(specs);
  const byGroup = await together(groups, context, (group, own) =>
    own.cache.remember(`${testSet.key} lists ${depth} ${JSON.stringify(group)}`, own, (caller) =>
      rankGroup({ ...own, ...caller }, group),
    ),
  );
  const [order, ranked] = [groups.flat(), byGroup.flat()];
  return specs.map((spec) => ranked[order.indexOf(spec)]);
}

function trainAndPredict(
  context: ComputeContext,
  testSet: IdentifiedTestSet,
  { group, depth, range }: RankingWork,
): Promise<Ranked[]> {
  return together(group, context, async (spec, own) => {
    const trained = await train(withProgressRange(own, 0, 0.5), testSet, spec);
    const done = Object.keys(trained).length > 0 ? 0.5 : 0;
    return predict(withProgressRange(own, done, 1), testSet, { spec, trained, depth, range });
  });
}

export const rankingShard: ShardKind<TestSetId & RankingWork, Ranked[]> = {
  name: "rank test posts",
  async run(context, dataset, { protocol, isValidation, ...work }) {
    const snapshot = await currentSnapshot(context, dataset);
    requireUnchanged(snapshot.version, dataset.version);
    const testSet = await splitSnapshot(context, { dataset, snapshot, protocol, isValidation });
    return trainAndPredict(context, testSet, work);
  },
};

/** Shortens the lists to the number of tags that exist, and refuses lists that would fill the memory. */
export function affordableDepth(
  { training, tests }: TestSet,
  wanted: number,
  results: number,
): number {
  const depth = Math.min(wanted, Math.max(DEFAULT_DEPTH, new Names(training.vocabulary.tags).size));
  if (tests.user.length * depth * results <= MAX_LIST_ENTRIES) return depth;
  throw new FolkscopeError(
    "LIMIT_EXCEEDED",
    `${tests.user.length} test posts × ${depth} tags × ${results} results is above the limit of ` +
      `${MAX_LIST_ENTRIES} list entries. Ask for a smaller k, fewer recommenders or seeds, or a sample of users.`,
  );
}
