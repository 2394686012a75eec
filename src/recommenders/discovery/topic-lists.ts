import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { TagScores } from "../tag-scores.ts";
import { tagsOfTopics } from "../topics/tags-of-topics.ts";
import type { TopicModel } from "../topics/topic-model.ts";
import { bestOf, type Scored } from "./network.ts";

/** Fewer than the tag recommenders use, as people have to read these. */
export const LISTED_TOPICS = 100;

/** Topics by their share of all tag assignments. */
export function largestTopics({ topicSizes }: TopicModel, first: number): Scored[] {
  const sizes = new TagScores(topicSizes.length);
  topicSizes.forEach((size, topic) => sizes.add(topic, size));
  return byShare(sizes, first);
}

/** Topics by share(Σ over the tags of their score · P(z | t)). Tags newer than the model add nothing. */
export function bestTopics(model: TopicModel, tags: readonly Scored[], first: number): Scored[] {
  const { offsets, values: topics, weights } = model.tagTopics;
  const scores = new TagScores(model.settings.topics);
  for (const { id: tag, score } of tags) {
    const [start, end] = [offsets[tag], offsets[tag + 1]];
    let uses = 0;
    for (let entry = start; entry < end; entry++) uses += weights[entry];
    for (let entry = start; entry < end; entry++) {
      scores.add(topics[entry], (score * weights[entry]) / uses);
    }
  }
  return byShare(scores, first);
}

/** A topic's tags by P(t | z), without those that have lost all their posts since training. */
export function leadingTags(
  { tags, tagCounts }: Folksonomy,
  model: TopicModel,
  topic: number,
  first: number,
): Scored[] {
  const { offsets, values, weights } = tagsOfTopics(model);
  const own = values.subarray(offsets[topic], offsets[topic + 1]);
  const scores = new TagScores(own.length);
  own.forEach((tag, index) => {
    if (tagCounts[tag] > 0) scores.add(index, weights[offsets[topic] + index]);
  });
  const best = bestOf(scores, first, (index, other) => tags.compare(own[index], own[other]));
  return best.map(({ id: index, score }) => ({ id: own[index], score }));
}

function byShare(topics: TagScores, first: number): Scored[] {
  topics.share();
  return bestOf(topics, first, (topic, other) => topic - other);
}
