import { reusable } from "../../basics/reusable.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { defineAlgorithm, type Algorithm, type Scorer } from "../algorithm.ts";
import { withImitation } from "../counting/most-popular.ts";
import { historyReader, ownPostsWithTag, sumByTag, type UserHistory } from "../user-history.ts";
import { partOfPosts } from "../score-part.ts";
import { decay } from "../settings.ts";
import type { TopicModel } from "../topics/topic-model.ts";
import { resourceTopics } from "../topics/topic-trainers.ts";
import { retention } from "./forgetting.ts";
import { TopicCue } from "./topic-cue.ts";

/** 3Layers (Seitlinger et al. 2013): a resource brings to mind the tags of similar past posts. */
export const THREE_L: Algorithm = defineAlgorithm({
  name: "THREE_L",
  settings: resourceTopics.settings,
  trainers: { topics: resourceTopics },
  scorer: (folksonomy, _settings, { topics }) => threeLayers(folksonomy, topics),
});

/** 3Layers with forgetting (Kowald 2015). */
export const THREE_LT: Algorithm = defineAlgorithm({
  name: "THREE_LT",
  settings: { decay, ...resourceTopics.settings },
  trainers: { topics: resourceTopics },
  needsTimes: true,
  scorer: (folksonomy, { decay }, { topics }) => threeLayers(folksonomy, topics, decay),
});

export const THREE_L_MPR: Algorithm = withImitation("THREE_L_MPR", THREE_L);
export const THREE_LT_MPR: Algorithm = withImitation("THREE_LT_MPR", THREE_LT);

/**
 * share(T(t) · Σ over u's posts i with t of A_i), where A_i = cos(topics of r, topics of post i)³.
 * T(t) = ln(1 + (age of u's last use of t + 1)^(−d)), or 1 where no decay is given.
 */
export function threeLayers(folksonomy: Folksonomy, model: TopicModel, decay?: number): Scorer {
  const cue = new TopicCue(folksonomy, model);
  const readHistory = historyReader(folksonomy);
  const [byPosition, byIndex] = [reusable(Float64Array), reusable(Float64Array)];
  let history: UserHistory;
  let A: Float64Array;
  let isCued = false;
  let total = 0;

  function T(index: number, time: number): number | undefined {
    if (decay === undefined) return undefined;
    return Math.log1p(retention(time - history.times[history.last[index]], decay));
  }

  return {
    score(request, scores) {
      history = readHistory(request);
      cue.setTo(request.resource);
      A = cue.similaritiesTo(history, byPosition(history.posts.length));
      isCued = false;
      for (let position = 0; position < A.length; position++) {
        A[position] *= A[position] * A[position];
        isCued ||= A[position] > 0;
      }
      // If no past post shares a topic with the resource, all of them count equally.
      if (!isCued) A.fill(1);
      const sums = sumByTag(history, A, byIndex(history.tags.length));
      for (let index = 0; index < sums.length; index++) {
        if (sums[index] > 0) sums[index] *= T(index, request.time) ?? 1;
      }
      total = scores.addShares(history.tags, sums);
    },

    explain({ time }, tag) {
      const index = history.tags.indexOf(tag);
      if (index < 0 || total === 0) return [];
      return partOfPosts(
        isCued ? "ACTIVATION" : "FREQUENCY",
        ownPostsWithTag(history, tag, A),
        total,
        T(index, time),
      );
    },
  };
}
