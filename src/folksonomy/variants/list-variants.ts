import { bisect } from "../../basics/bisect.ts";
import { memoized } from "../../basics/memoized.ts";
import { ignoreProgress, type Progress } from "../../basics/progress.ts";
import type { Folksonomy } from "../folksonomy.ts";
import type { SpellingDifference } from "./spelling.ts";
import { variantFinderOf, type TagVariant } from "./tag-variants.ts";

/** A pair that scores less is no candidate for merging, though it is among its tags' variants. */
const LEAST_SCORE_TO_MERGE = 0.4;

export interface VariantFilter {
  readonly minScore?: number;
  /** Of the variant. */
  readonly minPosts?: number;
  readonly spellings?: readonly SpellingDifference[];
  readonly isSpeltAlike?: boolean;
}

/** What orders pairs, and so marks a place in their list. */
export type VariantPlace = Pick<TagVariant, "score" | "tag" | "variant">;

export interface VariantQuery {
  /** Without one, the pairs of the whole data set, each with its more frequent tag first. */
  readonly tag?: number;
  readonly filter: VariantFilter;
  readonly first: number;
  readonly after?: VariantPlace;
}

export interface VariantPage {
  readonly pairs: readonly (TagVariant & { readonly sharedCompanions: readonly number[] })[];
  /** The pairs that match: those before the page, and all. */
  readonly start: number;
  readonly totalCount: number;
}

/** One page of a tag's variants, or of the data set's candidates for merging, the likeliest first. */
export function listVariants(
  folksonomy: Folksonomy,
  { tag, filter, first, after }: VariantQuery,
  progress: Progress = ignoreProgress,
): VariantPage {
  const finder = variantFinderOf(folksonomy);
  const all =
    tag === undefined
      ? (mergeCandidatesOf(folksonomy).pairs ??= mergeCandidates(folksonomy, progress))
      : finder.variantsOf(tag).sort(likeliestFirst);
  const { minScore = 0, minPosts = 0, spellings, isSpeltAlike } = filter;
  const matching = all.filter(
    ({ score, variant, spelling }) =>
      score >= minScore &&
      folksonomy.tagCounts[variant] >= minPosts &&
      (spellings === undefined || (spelling !== undefined && spellings.includes(spelling))) &&
      (isSpeltAlike === undefined || isSpeltAlike === (spelling !== undefined)),
  );
  const start = after
    ? bisect(0, matching.length, (index) => likeliestFirst(matching[index], after) <= 0)
    : 0;
  const pairs = matching.slice(start, start + first).map((pair) => ({
    ...pair,
    sharedCompanions: finder.sharedCompanions(pair.tag, pair.variant),
  }));
  return { pairs, start, totalCount: matching.length };
}

const mergeCandidatesOf = memoized<{ pairs?: TagVariant[] }, Folksonomy>(() => ({}));

function mergeCandidates(folksonomy: Folksonomy, progress: Progress): TagVariant[] {
  const { tagCounts, tags: names } = folksonomy;
  const finder = variantFinderOf(folksonomy);
  const pairs: TagVariant[] = [];
  tagCounts.forEach((count, tag) => {
    if (tag % 256 === 0) progress("Comparing tags", tag / tagCounts.length);
    const isRarer = (other: number): boolean =>
      (count - tagCounts[other] || names.compare(other, tag)) > 0;
    for (const pair of finder.variantsOf(tag, isRarer)) {
      if (pair.score >= LEAST_SCORE_TO_MERGE) pairs.push(pair);
    }
  });
  return pairs.sort(likeliestFirst);
}

function likeliestFirst(left: VariantPlace, right: VariantPlace): number {
  return right.score - left.score || left.tag - right.tag || left.variant - right.variant;
}
