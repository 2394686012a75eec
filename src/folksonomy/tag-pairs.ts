import { postsByTag } from "./derived.ts";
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
  forEachPair(folksonomy, (a, b, count) => {
    const cosine = relatedness(count, tagCounts[a], tagCounts[b]);
    if (count < minCount || (rankBy === "count" ? count : cosine) < threshold) return;
    best.push({ tags: names.compare(a, b) < 0 ? [a, b] : [b, a], count, relatedness: cosine });
    if (best.length <= 2 * first) return;
    best = best.sort(compare).slice(0, first);
    threshold = best.at(-1)?.[rankBy] ?? Infinity;
  });
  return best.sort(compare).slice(0, first);
}

function forEachPair(
  folksonomy: Folksonomy,
  visit: (a: number, b: number, count: number) => void,
): void {
  const { offsets, values: tags } = folksonomy.posts.tags;
  const byTag = postsByTag(folksonomy);
  const together = new Int32Array(folksonomy.tags.size);
  for (let a = 0; a < together.length; a++) {
    const partners: number[] = [];
    for (let use = byTag.offsets[a]; use < byTag.offsets[a + 1]; use++) {
      const post = byTag.values[use];
      for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
        if (tags[entry] > a && together[tags[entry]]++ === 0) partners.push(tags[entry]);
      }
    }
    for (const b of partners) {
      visit(a, b, together[b]);
      together[b] = 0;
    }
  }
}
