import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { timeAtShare } from "../../folksonomy/splits.ts";
import { learnContent, learnContentBytes, type ContentModel } from "../content/content-model.ts";
import { topTagRows, type TagRows } from "../top-tag-rows.ts";
import { learnTopics, learnTopicsBytes } from "../topics/learn-topics.ts";
import { DEFAULT_TOPIC_SETTINGS, type TopicModel } from "../topics/topic-model.ts";
import {
  learnLatentModels,
  learnLatentModelsBytes,
  type LatentModels,
} from "./latent/latent-models.ts";
import { tagsFromOtherUsers, tagsInSamePost } from "./related-tags.ts";
import { tagTimeline, type TagTimeline } from "./tag-timeline.ts";
import { tagUsage, type TagUsage } from "./tag-usage.ts";

/** Topics are learnt anew for every hold-out and add little, so they have to be cheap. */
const COARSE_TOPICS = { ...DEFAULT_TOPIC_SETTINGS, topics: 64, sweeps: 12 };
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
  readonly topics: TopicModel;
  readonly latent: LatentModels;
  readonly content: ContentModel;
}

export function gatherStatistics(
  folksonomy: Folksonomy,
  seed: number,
  fullSize: number = folksonomy.postCount,
): TagStatistics {
  const { tags, time: times } = folksonomy.posts;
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
    topics: learnTopics(folksonomy, "resource", { ...COARSE_TOPICS, seed }),
    latent: learnLatentModels(folksonomy, seed, fullSize),
    content: learnContent(folksonomy),
  };
}

export function gatherStatisticsBytes(counts: FolksonomyCounts): number {
  const tagTables = 12 * counts.assignments + 16 * counts.posts + 500 * counts.tags;
  return (
    tagTables +
    learnTopicsBytes(counts, "resource", COARSE_TOPICS) +
    learnLatentModelsBytes(counts) +
    learnContentBytes(counts)
  );
}
