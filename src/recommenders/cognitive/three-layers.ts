import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { defineAlgorithm, type Algorithm, type Scorer } from "../algorithm.ts";
import { withImitation } from "../counting/most-popular.ts";
import { historyOf, postsWithTag } from "../history.ts";
import { totalWeight } from "../score-part.ts";
import { decay } from "../settings.ts";
import type { TagScores } from "../tag-scores.ts";
import { TagUses } from "../tag-uses.ts";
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
  const { tags: tagsByPost, resource: resourceOf } = folksonomy.posts;
  const cue = new TopicCue(folksonomy, model);
  const uses = new TagUses(folksonomy);
  let activatesAll = false;
  let total = 0;

  const activation = (post: number): number => {
    if (activatesAll) return 1;
    const similarity = cue.similarityTo(resourceOf[post]);
    return similarity * similarity * similarity;
  };
  const timeWeight = (tag: number, time: number, decay: number): number =>
    Math.log1p(retention(uses.age(tag, time), decay));
  const activate = (history: Int32Array, scores: TagScores): void => {
    for (let index = 0; index < history.length; index++) {
      const A = activation(history[index]);
      if (A > 0) scores.addToRow(tagsByPost, history[index], A);
    }
  };

  return {
    score(request, scores) {
      const history = historyOf(folksonomy, request);
      cue.setTo(request.resource);
      activatesAll = false;
      if (!cue.isEmpty) activate(history, scores);
      // A resource that recalls no post leaves the user with their habits.
      activatesAll = scores.size === 0;
      if (activatesAll) activate(history, scores);

      if (decay !== undefined) {
        uses.read(history);
        for (let index = 0; index < scores.size; index++) {
          scores.values[scores.tags[index]] *= timeWeight(scores.tags[index], request.time, decay);
        }
      }
      total = scores.share();
    },

    explain(request, tag) {
      const posts = postsWithTag(folksonomy, historyOf(folksonomy, request), tag, activation);
      if (posts.length === 0) return [];
      const recencyWeight = decay === undefined ? undefined : timeWeight(tag, request.time, decay);
      const value = (totalWeight(posts) * (recencyWeight ?? 1)) / total;
      return [{ source: activatesAll ? "FREQUENCY" : "ACTIVATION", value, posts, recencyWeight }];
    },
  };
}
