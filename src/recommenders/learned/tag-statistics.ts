import { inOrderOfAppearance } from "../../basics/order-of-appearance.ts";
import { Random } from "../../basics/random.ts";
import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { timeAtShare } from "../../folksonomy/splits.ts";
import type { Corpus } from "../content/corpus.ts";
import { learnText, learnTextBytes, type TextModel } from "../content/text-model.ts";
import type { FactorModel } from "../factors/factor-model.ts";
import { topTagRows, type TagRows } from "../top-tag-rows.ts";
import {
  contextNetworkBytes,
  learnContextNetwork,
  type ContextNetwork,
} from "./context-network.ts";
import { learnPitf, learnPitfBytes } from "./pitf-terms.ts";
import { tagsFromOtherUsers, tagsInSamePost } from "./related-tags.ts";
import { tagTimeline, type TagTimeline } from "./tag-timeline.ts";
import { tagUsage, type TagUsage } from "./tag-usage.ts";

/** The text network is trained anew for every hold-out, so a large corpus gets fewer epochs. */
const MAX_TEXT_STEPS = 150_000;
/** Vectors take most of the training time. They add nothing on fewer posts, or in the few epochs of more. */
const [MIN_POSTS_FOR_VECTORS, MAX_POSTS_FOR_VECTORS] = [10_000, 133_000];
const TRENDING_TAGS = 20;

/**
 * What takes a pass over all posts to know. It is learnt with the trees and ages with them, so a
 * request may name tags that are past the end of its arrays.
 */
export interface TagStatistics {
  readonly inSamePost: TagRows;
  readonly fromOtherUsers: TagRows;
  readonly usage: TagUsage;
  readonly timeline: TagTimeline;
  /** The most popular tags, with the latest tenth of the posts weighing as much as all others. */
  readonly trending: Int32Array;
  readonly contextNetwork: ContextNetwork | undefined;
  readonly pitf: FactorModel | undefined;
  readonly text: TextModel;
}

/** `folksonomy` holds all or some of the corpus's posts. */
export function gatherStatistics(
  corpus: Corpus,
  folksonomy: Folksonomy,
  seed: number,
): TagStatistics {
  const { tags, time: times } = folksonomy.posts;
  const hasVectors = gainsFromVectors(corpus.source) && folksonomy.postCount > 0;
  const lately = timeAtShare(folksonomy, 0.9);
  const trending = topTagRows(folksonomy, 1, TRENDING_TAGS, (_, scores) => {
    times.forEach((time, post) => scores.addToRow(tags, post, time >= lately ? 9 : 1));
  });
  return {
    inSamePost: tagsInSamePost(folksonomy),
    fromOtherUsers: tagsFromOtherUsers(folksonomy),
    usage: tagUsage(folksonomy),
    timeline: tagTimeline(folksonomy),
    trending: trending.values,
    contextNetwork: hasVectors ? learnContextNetwork(folksonomy, new Random(seed, 2)) : undefined,
    pitf: hasVectors ? learnPitf(folksonomy, seed) : undefined,
    text: learnText(corpus, folksonomy, new Random(seed), MAX_TEXT_STEPS),
  };
}

export function gatherStatisticsBytes(counts: FolksonomyCounts): number {
  const tagTables = 12 * counts.assignments + 16 * counts.posts + 500 * counts.tags;
  return (
    tagTables +
    (affordsVectors(counts.posts) ? contextNetworkBytes(counts) + learnPitfBytes(counts) : 0) +
    learnTextBytes(counts)
  );
}

function affordsVectors(posts: number): boolean {
  return posts >= MIN_POSTS_FOR_VECTORS && posts <= MAX_POSTS_FOR_VECTORS;
}

/** Where nearly all users and resources have one post, there is nothing to learn vectors from. */
function gainsFromVectors({ postCount, posts, users, resources }: Folksonomy): boolean {
  const repeats = (ids: Int32Array, count: number): number =>
    postCount - inOrderOfAppearance(ids, count).counts.length;
  const most = Math.max(repeats(posts.user, users.size), repeats(posts.resource, resources.size));
  return affordsVectors(postCount) && most >= MIN_POSTS_FOR_VECTORS / 2;
}
