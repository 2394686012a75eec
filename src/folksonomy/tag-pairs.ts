import { groupPositions } from "../basics/rows.ts";
import { forEachCompanion } from "./cooccurrence.ts";
import type { Folksonomy } from "./folksonomy.ts";
import { relatedness } from "./related-tags.ts";

export interface TagPair {
  /** In the order of their names. */
  readonly tags: readonly [number, number];
  readonly count: number;
  readonly relatedness: number;
}

export interface TagPairSettings {
  readonly first: number;
  readonly minCount: number;
  readonly rankBy: "count" | "relatedness";
}

/** The best pairs of tags that share posts, found without ever holding all pairs. */
export function topTagPairs(
  folksonomy: Folksonomy,
  { first, minCount, rankBy }: TagPairSettings,
): TagPair[] {
  const { tags: names, tagCounts } = folksonomy;
  const compare = (left: TagPair, right: TagPair): number =>
    right[rankBy] - left[rankBy] ||
    right.count - left.count ||
    names.compare(left.tags[0], right.tags[0]) ||
    names.compare(left.tags[1], right.tags[1]);

  let best: TagPair[] = [];
  let threshold = 0;
  // A pair is counted in the posts of its rarer tag, which also limit how often it can occur.
  const isCounted = new Uint8Array(names.size);
  for (const a of mostFrequentFirst(tagCounts)) {
    if (tagCounts[a] < Math.max(minCount, rankBy === "count" ? threshold : 0)) break;
    forEachCompanion(folksonomy, a, (b, count) => {
      if (isCounted[b] === 0 || count < minCount) return;
      const cosine = relatedness(count, tagCounts[a], tagCounts[b]);
      if ((rankBy === "count" ? count : cosine) < threshold) return;
      best.push({ tags: names.compare(a, b) < 0 ? [a, b] : [b, a], count, relatedness: cosine });
      if (best.length <= 2 * first) return;
      best = best.sort(compare).slice(0, first);
      threshold = best.at(-1)?.[rankBy] ?? Infinity;
    });
    isCounted[a] = 1;
  }
  return best.sort(compare).slice(0, first);
}

function mostFrequentFirst(tagCounts: Int32Array): Int32Array {
  const most = tagCounts.reduce((most, count) => Math.max(most, count), 0);
  return groupPositions(tagCounts, most + 1).values.reverse();
}
