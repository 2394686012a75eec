import { row, transpose, type Rows } from "../basics/rows.ts";
import { Folksonomy } from "../folksonomy/folksonomy.ts";
import { postsByTag } from "../folksonomy/posts-by-tag.ts";
import { TagScores } from "../recommenders/tag-scores.ts";
import { topOf, type Rankings } from "./rankings.ts";
import type { TestSet } from "./test-set.ts";

/**
 * Qualities of the lists that do not depend on whether their tags are right. A mean over no lists
 * is null.
 */
export interface BeyondAccuracy {
  /** The share of test posts that get at least one tag. */
  readonly postCoverage: number;
  /** The share of the training tags that are in at least one list. */
  readonly tagCoverage: number;
  /** The mean over lists of their tags' mean −log₂(n(t) / posts). An unseen tag has n(t) = 1. */
  readonly novelty: number | null;
  /** The mean over lists of 1 − J(a, b) for their pairs, J being the overlap of two tags' posts. */
  readonly diversity: number | null;
}

export function beyondAccuracy(testSet: TestSet, rankings: Rankings, k: number): BeyondAccuracy {
  const training = new Folksonomy(testSet.training);
  const lists = Array.from(testSet.tests.user, (_, test) => topOf(rankings, test, k));
  const filled = lists.filter((list) => list.length > 0);
  const uses = (tag: number): number => training.tagCounts[tag] ?? 0;
  const surprise = (tag: number): number => -Math.log2(Math.max(1, uses(tag)) / training.postCount);

  const recommended = new Set<number>();
  for (const list of filled) for (const tag of list) if (uses(tag) > 0) recommended.add(tag);
  const withPairs = lists.filter((list) => list.length > 1);
  return {
    postCoverage: filled.length / lists.length,
    tagCoverage: recommended.size / training.tagCounts.filter((count) => count > 0).length,
    novelty: mean(filled.map((list) => mean(Array.from(list, surprise)) ?? 0)),
    diversity: mean(meanOverlaps(training, withPairs).map((overlap) => 1 - overlap)),
  };
}

/** Each list's mean Jaccard coefficient. A tag's companions are counted once for all its lists. */
function meanOverlaps(training: Folksonomy, lists: readonly Int32Array[]): number[] {
  const { tagCounts, posts, tags } = training;
  const overlaps = lists.map(() => 0);
  const listsByTag = transpose(knownTagsOf(lists, tags.size), tags.size);
  const together = new TagScores(tags.size);
  // By name, so that the sums do not depend on how the ids are numbered.
  const listed = [...new Set(lists.flatMap((list) => [...list]))].filter(
    (tag) => tagCounts[tag] > 0,
  );
  for (const tag of listed.sort((left, right) => tags.compare(left, right))) {
    together.clear();
    together.addToRows(posts.tags, row(postsByTag(training), tag), 1);
    for (const list of row(listsByTag, tag)) {
      const { length } = lists[list];
      for (const other of lists[list]) {
        if (other === tag || !together.has(other)) continue;
        const both = together.values[other];
        overlaps[list] +=
          both / (tagCounts[tag] + tagCounts[other] - both) / (length * (length - 1));
      }
    }
  }
  return overlaps;
}

function knownTagsOf(lists: readonly Int32Array[], tagCount: number): Rows {
  const values: number[] = [];
  const ends = lists.map((list) => {
    for (const tag of list) if (tag < tagCount) values.push(tag);
    return values.length;
  });
  return { offsets: Int32Array.from([0, ...ends]), values: Int32Array.from(values) };
}

function mean(values: readonly number[]): number | null {
  return values.length === 0 ? null : values.reduce((sum, value) => sum + value) / values.length;
}
