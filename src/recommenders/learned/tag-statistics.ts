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
import { effortFor } from "./effort.ts";
import { learnPitf, pitfBytes } from "./pitf.ts";
import { tagsFromOtherUsers, tagsInSamePost } from "./related-tags.ts";
import { tagUsage, type TagUsage } from "./tag-usage.ts";

/** The text network is trained anew for every hold-out, so a large corpus gets fewer epochs. */
const MAX_TEXT_STEPS = 100_000;
const TRENDING_TAGS = 20;

/**
 * What is computed from all posts at once. It is stored with the trees and not kept up to date, so a
 * request may name new tags, which are past the end of its arrays.
 */
export interface TagStatistics {
  readonly inSamePost: TagRows;
  readonly fromOtherUsers: TagRows;
  readonly usage: TagUsage;
  /** The most popular tags, with the latest tenth of the posts weighing as much as all others. */
  readonly trending: Int32Array;
  /** The `Effort.breadth` that the trees were trained with. */
  readonly breadth: number;
  readonly contextNetwork: ContextNetwork;
  /** Missing where the effort has no steps for it. */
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
  const { breadth, contextSteps } = effortFor(corpus.source.postCount);
  const lately = timeAtShare(folksonomy, 0.9);
  const trending = topTagRows(folksonomy, 1, TRENDING_TAGS, (_, scores) => {
    times.forEach((time, post) => scores.addToRow(tags, post, time >= lately ? 9 : 1));
  });
  return {
    inSamePost: tagsInSamePost(folksonomy),
    fromOtherUsers: tagsFromOtherUsers(folksonomy),
    usage: tagUsage(folksonomy),
    trending: trending.values,
    breadth,
    contextNetwork: learnContextNetwork(folksonomy, new Random(seed, 2), contextSteps),
    pitf: learnPitf(folksonomy, seed, corpus.source.postCount),
    text: learnText(corpus, folksonomy, new Random(seed), MAX_TEXT_STEPS),
  };
}

export function gatherStatisticsBytes(counts: FolksonomyCounts): number {
  const tagTables = 4 * counts.assignments + 16 * counts.posts + 500 * counts.tags;
  return tagTables + contextNetworkBytes(counts) + pitfBytes(counts) + learnTextBytes(counts);
}
