import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { normalizeName } from "../folksonomy/normalize-name.ts";
import { normalizeTag } from "../folksonomy/normalize-tag.ts";
import type { TagRequest } from "./algorithm.ts";
import type { Recommendation, Recommender, RecommendOptions } from "./recommender.ts";
import type { ScorePart, WeightedPost } from "./score-part.ts";

/** A request by names rather than ids. A name that the data set does not have is no error. */
export interface TagQuery
  extends Omit<RecommendOptions, "exclude">, Pick<TagRequest, "time" | "content"> {
  readonly user?: string;
  readonly resource?: string;
  readonly exclude?: readonly string[];
}

export interface TagAnswer extends Recommendation {
  readonly name: string;
  readonly parts: readonly SummarizedPart[];
}

/** A part that lists only its weightiest posts, the weightiest and then the latest first. */
export interface SummarizedPart extends ScorePart {
  readonly posts: readonly WeightedPost[];
  readonly postCount: number;
}

export const MAX_LISTED_POSTS = 100;

const DAY = 86_400;

/** Now, but no later than a day after the latest post: seen from today, an old dump is all old. */
export function defaultTime(latestPostTime: number, now: number): number {
  return Math.min(now, latestPostTime + DAY);
}

export function answerQuery(
  folksonomy: Folksonomy,
  recommender: Recommender,
  query: TagQuery,
): TagAnswer[] {
  const { users, resources, tags, posts } = folksonomy;
  const request = {
    user: users.idOf(normalizeName(query.user ?? "")),
    resource: resources.idOf(normalizeName(query.resource ?? "")),
    time: query.time,
    content: query.content,
  };
  const exclude = query.exclude?.map((name) => tags.idOf(normalizeTag(name)));
  const weightiestFirst = (left: WeightedPost, right: WeightedPost): number =>
    right.weight - left.weight ||
    posts.time[right.post] - posts.time[left.post] ||
    right.post - left.post;
  const summarize = ({ posts = [], ...part }: ScorePart): SummarizedPart => ({
    ...part,
    posts: posts.toSorted(weightiestFirst).slice(0, MAX_LISTED_POSTS),
    postCount: posts.length,
  });
  return recommender.recommend(request, { ...query, exclude }).map((recommendation) => ({
    ...recommendation,
    name: tags.nameOf(recommendation.tag),
    parts: recommendation.parts.map(summarize),
  }));
}
