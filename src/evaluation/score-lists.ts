import { UNKNOWN } from "../folksonomy/names.ts";
import type { Algorithm } from "../recommenders/algorithm.ts";
import type { ScoredResult } from "./findings.ts";
import { hitsOf } from "./hits.ts";
import type { Rankings } from "./rankings.ts";
import type { TestSet } from "./test-set.ts";

export type ListScores = Pick<ScoredResult, "hits" | "isEmpty" | "notice">;

/** Finds the hits in the lists, and adds a notice if the recommender had no data to work on. */
export function scoreLists(
  testSet: TestSet,
  rankings: Rankings,
  algorithm?: Algorithm,
): ListScores {
  const hits = hitsOf(testSet, rankings);
  const isEmpty = rankings.tags.every((tag) => tag === UNKNOWN);
  const readsText = algorithm?.trainers?.content !== undefined;
  const lack =
    readsText && !hasAnyText(testSet)
      ? "No test post has a title or a description."
      : isEmpty && algorithm && lackOfPosts(testSet);
  const sentences = [isEmpty && "It recommended no tag at all, so it scores 0.", lack];
  return { hits, isEmpty, notice: sentences.filter(Boolean).join(" ") || undefined };
}

function hasAnyText({ texts }: TestSet): boolean {
  return texts.titles.bytes.length + texts.descriptions.bytes.length > 0;
}

function lackOfPosts({ historyLengths, resourcePosts }: TestSet): string | undefined {
  const unknown = [
    historyLengths.every((posts) => posts === 0) && "user",
    resourcePosts.every((posts) => posts === 0) && "resource",
  ].filter(Boolean);
  return unknown.length > 0
    ? `No test post's ${unknown.join(" or ")} has training posts.`
    : undefined;
}
