export type ScoreSource =
  | "POPULARITY"
  | "FREQUENCY"
  | "RECENCY"
  | "ACTIVATION"
  | "ASSOCIATION"
  | "IMITATION"
  | "SIMILAR_USERS"
  | "USER"
  | "RESOURCE"
  | "CONTENT"
  | "MODEL";

export interface WeightedPost {
  readonly post: number;
  readonly weight: number;
}

/** One term of a tag's score, with the posts that it comes from. A tag's terms add up to its score. */
export interface ScorePart {
  readonly source: ScoreSource;
  readonly value: number;
  /** The posts with the tag that the term comes from, in any order, each with its own weight. */
  readonly posts?: readonly WeightedPost[];
  /** The factor by which the time since the user last used the tag enters the term. */
  readonly recencyWeight?: number;
  /** The feature of a learnt ranker that the term is credited to. */
  readonly feature?: string;
  /** What speaks for the tag, in plain words, where the source alone does not say it. */
  readonly reason?: string;
}

/** The term that is the posts' weight as a share of `total`, or none if there are no posts. */
export function partOfPosts(
  source: ScoreSource,
  posts: readonly WeightedPost[],
  total: number,
  recencyWeight?: number,
): ScorePart[] {
  if (posts.length === 0) return [];
  const weight = posts.reduce((sum, { weight }) => sum + weight, 0);
  return [{ source, value: (weight * (recencyWeight ?? 1)) / total, posts, recencyWeight }];
}
