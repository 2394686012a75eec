import { forEachCompanion } from "./cooccurrence.ts";
import type { Folksonomy } from "./folksonomy.ts";
import type { TagCount } from "./tag-cloud.ts";

export interface RelatedTag extends TagCount {
  /** n(a, b) / √(n(a) · n(b)): 1 for tags that only ever occur together. */
  readonly relatedness: number;
}

/** The tags that share a post with this one, the most related first. */
export function cooccurringTags(folksonomy: Folksonomy, tag: number): RelatedTag[] {
  const together: TagCount[] = [];
  forEachCompanion(folksonomy, tag, (other, count) => together.push({ tag: other, count }));
  return rankRelatedTags(folksonomy, tag, together, folksonomy.tagCounts);
}

export function relatedness(together: number, total: number, otherTotal: number): number {
  // One division of whole numbers, so that equal ratios tie exactly.
  return Math.sqrt(together ** 2 / (total * otherTotal));
}

/** Ranks by the cosine, so that a tag is not related to every other just by being frequent. */
export function rankRelatedTags(
  folksonomy: Folksonomy,
  tag: number,
  together: readonly TagCount[],
  totals: Int32Array,
): RelatedTag[] {
  return together
    .filter((other) => other.tag !== tag)
    .map((other) => ({
      ...other,
      relatedness: relatedness(other.count, totals[tag], totals[other.tag]),
    }))
    .sort(
      (left, right) =>
        right.relatedness - left.relatedness ||
        right.count - left.count ||
        folksonomy.tags.compare(left.tag, right.tag),
    );
}
