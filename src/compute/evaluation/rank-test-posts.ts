import { FolkscopeError } from "../../basics/errors.ts";
import { DEFAULT_DEPTH } from "../../evaluation/rankings.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import { Names } from "../../folksonomy/names.ts";
import type { RecommenderSpec } from "../../recommenders/registry.ts";
import type { Services } from "../services.ts";
import type { Caller } from "../workers.ts";
import type { IdentifiedTestSet } from "./current-test-set.ts";
import type { Ranked } from "./predict.ts";
import { keyOfLists, rankHere } from "./rank-here.ts";
import { rankInShards } from "./rank-in-shards.ts";

/** Test posts × tags in a list × results: a gibibyte of lists. */
const MAX_LIST_ENTRIES = 2 ** 28;

/** Each recommender's lists: from the cache, from a job's shards, or else from this process. */
export async function rankTestPosts(
  context: Services & Caller,
  testSet: IdentifiedTestSet,
  specs: readonly RecommenderSpec[],
  depth: number,
): Promise<Ranked[]> {
  const { cache, shards } = context;
  const keys = specs.map((spec) => keyOfLists(testSet, spec, depth));
  const cached = keys.map((key) => cache.get<Ranked>(key));
  const missing = specs.filter((_, index) => !cached[index]);
  const computed = await (shards
    ? rankInShards({ ...context, shards }, testSet, missing, depth)
    : rankHere(context, testSet, missing, depth));
  return specs.map((spec, index) => {
    const ranked = cached[index] ?? computed[missing.indexOf(spec)];
    cache.set(keys[index], ranked);
    return ranked;
  });
}

/** A list cannot be longer than the vocabulary, so no k costs more than that. */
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
