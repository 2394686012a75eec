import { memoized } from "../../basics/memoized.ts";
import { Numbering } from "../../basics/off-heap/numbering.ts";
import { RowsBuilder } from "../../basics/rows-builder.ts";
import { row, rowLength, transpose, type Rows } from "../../basics/rows.ts";
import type { FolksonomyCounts } from "../counts.ts";
import type { Folksonomy } from "../folksonomy.ts";
import { postsByTag } from "../posts-by-tag.ts";
import { keysOf, readSpelling, spellingDifference, type SpellingDifference } from "./spelling.ts";
import {
  contextVectors,
  MIN_POSTS_FOR_CONTEXT,
  postsInCommon,
  resourceVectors,
} from "./tag-contexts.ts";
import type { TagVectors } from "./tag-vectors.ts";

const NEAREST_BY_USE = 20;
/** A key that more tags share, such as two initials, says too little about any pair of them. */
const MAX_TAGS_PER_KEY = 100;
const SHARED_COMPANIONS = 3;
/** Likeness in use counts half for a tag with so few posts, and half again with so few users. */
const [POSTS_FOR_HALF_TRUST, USERS_FOR_HALF_TRUST] = [3, 2];

/** Unlike names score one half at this likeness in use. Few tags that are merely related reach it. */
const LIKENESS_FOR_HALF_SCORE = 0.3;

/** For alike names: the score if they are used in unlike ways, and if in just the same. */
const SCORE_RANGES: Readonly<Record<SpellingDifference, [number, number]>> = {
  PUNCTUATION: [0.75, 1],
  PLURAL: [0.55, 1],
  WORD_ORDER: [0.5, 1],
  TYPO: [0.3, 0.95],
  ENDING: [0.1, 0.9],
  INITIALS: [0, 0.95],
};

/** Two tags that may mean the same, with what speaks for it. */
export interface TagVariant {
  readonly tag: number;
  readonly variant: number;
  /** From 0 to 1. It orders pairs, and is no probability. */
  readonly score: number;
  readonly spelling: SpellingDifference | undefined;
  /** The cosine between the tags on the two tags' resources. */
  readonly contextSimilarity: number;
  /** The cosine between their resources. */
  readonly resourceSimilarity: number;
  /** The posts that have both. */
  readonly sharedPosts: number;
}

/** Finds a tag's likely variants, by spelling and by use. */
export class VariantFinder {
  private readonly folksonomy: Folksonomy;
  private readonly contexts: TagVectors;
  private readonly resources: TagVectors;
  private readonly trust: Float32Array;
  private readonly keysByTag: Rows;
  private readonly tagsByKey: Rows;

  constructor(folksonomy: Folksonomy) {
    const [keys, rows] = [new Numbering(), new RowsBuilder()];
    folksonomy.tagCounts.forEach((count, tag) => {
      const own = count > 0 ? keysOf(readSpelling(folksonomy.tags.nameOf(tag))) : [];
      for (const key of own) rows.add(keys.add(key));
      rows.endRow();
    });
    this.folksonomy = folksonomy;
    this.contexts = contextVectors(folksonomy);
    this.resources = resourceVectors(folksonomy);
    this.trust = trustInUse(folksonomy);
    this.keysByTag = rows.toRows();
    this.tagsByKey = transpose(this.keysByTag, keys.size);
  }

  /** In no set order, and only among the tags that `isWanted`. */
  variantsOf(tag: number, isWanted: (other: number) => boolean = () => true): TagVariant[] {
    const { folksonomy, contexts, resources } = this;
    const { tagCounts } = folksonomy;
    if (!(tagCounts[tag] > 0)) return [];
    const spellings = this.speltLike(tag, isWanted);
    const hasContext = (other: number): boolean => tagCounts[other] >= MIN_POSTS_FOR_CONTEXT;
    const usedAlike = (hasContext(tag) ? [contexts, resources] : [])
      .flatMap((vectors) => [...vectors.nearest(tag, NEAREST_BY_USE)])
      .filter((other) => hasContext(other) && isWanted(other));
    const together = postsInCommon(folksonomy, tag);
    return Array.from(new Set([...spellings.keys(), ...usedAlike]), (variant) => {
      const comparison = {
        spelling: spellings.get(variant),
        contextSimilarity: contexts.cosine(tag, variant),
        resourceSimilarity: resources.cosine(tag, variant),
        sharedPosts: together.get(variant) ?? 0,
      };
      const score = scoreOf(
        comparison,
        Math.min(tagCounts[tag], tagCounts[variant]),
        Math.min(this.trust[tag], this.trust[variant]),
      );
      return { tag, variant, score, ...comparison };
    }).filter(({ score }) => score > 0);
  }

  /** The few tags that are most typical of the resources of both. */
  sharedCompanions(tag: number, variant: number): number[] {
    return this.contexts
      .sharedDimensions(tag, variant)
      .filter((other) => other !== tag && other !== variant)
      .slice(0, SHARED_COMPANIONS);
  }

  private speltLike(
    tag: number,
    isWanted: (other: number) => boolean,
  ): Map<number, SpellingDifference> {
    const { tags: names } = this.folksonomy;
    const others = new Set<number>();
    for (const key of row(this.keysByTag, tag)) {
      if (rowLength(this.tagsByKey, key) > MAX_TAGS_PER_KEY) continue;
      for (const other of row(this.tagsByKey, key))
        if (other !== tag && isWanted(other)) others.add(other);
    }
    const own = readSpelling(names.nameOf(tag));
    const differences = new Map<number, SpellingDifference>();
    for (const other of others) {
      const difference = spellingDifference(own, readSpelling(names.nameOf(other)));
      if (difference) differences.set(other, difference);
    }
    return differences;
  }
}

export const variantFinderOf: (folksonomy: Folksonomy) => VariantFinder = memoized(
  (folksonomy: Folksonomy) => new VariantFinder(folksonomy),
);

/** Two kinds of vector, each by tag and by dimension, and about fifteen keys for each spelling. */
export function variantFinderBytes({ assignments, resources, tags }: FolksonomyCounts): number {
  return 100 * assignments + 16 * resources + 1200 * tags;
}

/**
 * By tag, from 0 to 1: how much its use says about its meaning. One person's private tag resembles
 * every other tag on the resources that this person likes.
 */
function trustInUse(folksonomy: Folksonomy): Float32Array {
  const usersOf = (posts: Int32Array): number =>
    new Set(posts.map((post) => folksonomy.posts.user[post])).size;
  const users = folksonomy.tagCounts.map((_, tag) => usersOf(row(postsByTag(folksonomy), tag)));
  // In one person's collection, or a small team's, few users are no reason for doubt.
  const most = users.reduce((greatest, count) => Math.max(greatest, count), 1);
  const trustIn = (count: number, half: number): number => count / (count + half);
  return Float32Array.from(
    folksonomy.tagCounts,
    (posts, tag) =>
      (trustIn(posts, POSTS_FOR_HALF_TRUST) * trustIn(users[tag], USERS_FOR_HALF_TRUST)) /
      trustIn(most, USERS_FOR_HALF_TRUST),
  );
}

function scoreOf(
  comparison: Omit<TagVariant, "tag" | "variant" | "score">,
  postsOfRarer: number,
  trust: number,
): number {
  const { spelling, contextSimilarity, resourceSimilarity, sharedPosts } = comparison;
  const likeness = (trust * (contextSimilarity + resourceSimilarity)) / 2;
  if (spelling) {
    const [lowest, highest] = SCORE_RANGES[spelling];
    return lowest + (highest - lowest) * Math.sqrt(likeness);
  }
  // Two words for one thing take each other's place. Those that share posts are merely related.
  const apart = (1 - sharedPosts / postsOfRarer) ** 10;
  const odds = ((likeness * apart) / LIKENESS_FOR_HALF_SCORE) ** 4;
  return odds / (1 + odds);
}
